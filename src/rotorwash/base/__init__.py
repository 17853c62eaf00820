"""Units, vectors, trigonometry, random draws, errors and the kernel decorators."""
