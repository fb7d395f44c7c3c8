"""Lives untidy seasons through the real pages, and checks each step against a model of its own.

    python -m tests.simulator [--seed N] [--seasons N]

A seed gives the same season every time. It uses `random` and not Hypothesis, because a season
takes seconds: shrinking one would take hours, and Hypothesis would spend most of its examples on
the first few steps, where the faults that matter need a whole season behind them.

| File | Holds |
|---|---|
| `model` | what the league should be, and its tables. It shares no code with `league/` |
| `phone` | one person's browser, which uses a page by its forms and buttons |
| `world` | one run: the model, the phones, the clock, and the list of steps |
| `steps/` | what people do. Each function marked `@step` does it, and tells the model |
| `checks` | what must always be true |
| `life` | the order of a season |
| `site` | all that reaches the product by any way but its pages |
"""
