// LTI Dynamic Registration ends when the tool tells the platform's page to close it.
(window.opener ?? window.parent).postMessage({ subject: "org.imsglobal.lti.close" }, "*");
