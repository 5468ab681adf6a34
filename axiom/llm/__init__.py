"""Calls to the language models and web searches that the operator has set up.

Other apps call `services.ask`, which charges the school's monthly budget, and `web.search`.
`config` reads the operator's settings, and `providers` tries each model in turn, through `clients`,
which knows how their protocols differ. `http_client` limits the size of a reply, and `reply_text`
takes a model's thinking out of it.

To add a provider that speaks OpenAI's protocol, add its address to `config._BASE_URLS`. To add a
search service, read its settings in `config`, and add a function to `web._SEARCHES`.
"""
