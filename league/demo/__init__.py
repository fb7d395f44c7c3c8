"""A made-up league to try Chipout on."""
