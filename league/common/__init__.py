"""The few tools that every feature uses. It knows none of them."""
