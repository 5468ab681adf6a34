// The reply is fresh, so it goes to the platform at once.
document.querySelector("form").submit();
