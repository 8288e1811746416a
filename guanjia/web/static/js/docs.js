// With no validator, which would send the schema's address to another host.
SwaggerUIBundle({ url: "/openapi.json", dom_id: "#docs", validatorUrl: null, docExpansion: "none", filter: true });
