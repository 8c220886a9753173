// Logging in from another tab changes the CSRF token, so a page reads it afresh for each request.

const FIELD = "csrfmiddlewaretoken";

export const token = () => document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1];

document.addEventListener("formdata", ({ formData }) => renew(formData), { capture: true });

document.addEventListener("htmx:config:request", ({ detail }) => renew(detail.ctx.request.body));

/** @param {FormData} fields */
function renew(fields) {
  if (token() && fields.has(FIELD)) fields.set(FIELD, token());
}
