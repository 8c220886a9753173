// Logging in from another tab changes the CSRF token, so a page reads it afresh for each request.

const FIELD = "csrfmiddlewaretoken";

const token = () => document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1];

document.addEventListener("formdata", ({ formData }) => renew(formData), { capture: true });

document.addEventListener("htmx:configRequest", ({ detail }) => {
  renew(detail.formData);
  if (token()) detail.headers["X-CSRFToken"] = token();
});

/** @param {FormData} fields */
function renew(fields) {
  if (token() && fields.has(FIELD)) fields.set(FIELD, token());
}
