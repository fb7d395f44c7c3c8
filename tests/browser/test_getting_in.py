"""From the secretary's desk to a marker's phone, and out again."""

# A laptop on the pub's wifi serves plain HTTP, where browsers withhold the clipboard API.
NO_CLIPBOARD_API = "delete Navigator.prototype.clipboard"


def link_on(phone):
    return phone.page.get_by_label("The link", exact=True).input_value()


def test_a_link_is_handed_on_used_and_revoked(phone, night):
    secretary, captain, marker = phone(), phone(), phone(java_script_enabled=False)
    secretary.page.add_init_script(NO_CLIPBOARD_API)
    secretary.open_as(night.secretary)
    secretary.press(secretary.page.locator(".drawers summary", has_text="Who plays"))
    secretary.tap("Captains’ links")
    secretary.tap("Make the captain’s link for Crown B")
    link = link_on(secretary)
    secretary.tap("Copy")
    secretary.sees("✓ Copied")
    secretary.tap("Captains’ links")
    secretary.sees("Never used")

    captain.open("/sign-in/")
    paste_box = captain.page.get_by_label("paste your link")
    paste_box.press("ControlOrMeta+v")
    assert paste_box.input_value() == link
    captain.tap("Use this link")
    captain.tap("Sign in")
    captain.tap("Let someone else score")

    marker.page.goto(link_on(captain))
    marker.tap("Start scoring")
    marker.tap("Crown B", within="#game-1 .sides", exact=False)
    marker.sees("A captain sends the card.")
    captain.tap("Card")
    captain.sees("✓ Won", within="#game-1")

    secretary.tap("Revoke Captain (Crown B)")
    secretary.tap("Revoke the link")
    secretary.sees("Link revoked")
    captain.page.reload()
    captain.sees("Signing in")
