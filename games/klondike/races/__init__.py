"""Several people on one deal at once: gathering, the countdown, the places."""
