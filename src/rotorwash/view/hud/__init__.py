"""The one head-up display that lies over every view, with its prompts and cards."""
