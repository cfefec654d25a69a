"""The example's message to a recipient, which task 4.F1 covers."""


def message_for(code: str) -> str:
    """Return what is sent once the door has closed."""
    return f"Your parcel is here. Open its door with the code {code}."
