"""The addresses of the book's pages."""

from django.urls import include, path

from league.money import views

book_pages = [
    path("", views.home, name="money"),
    path("settings/", views.settings, name="money-settings"),
    path("treasurers/", views.treasurers, name="money-treasurers"),
    path("charges/", views.charges, name="money-charges"),
    path("charges/new/<slug:kind>/", views.new_charge, name="money-new-charge"),
    path("charges/<int:charge_id>/", views.edit_charge, name="money-charge"),
    path("fines/", views.fines, name="money-fines"),
    path("statements/<slug:payer>/", views.statement, name="money-statement"),
    path("lines/", views.cash_book, name="money-lines"),
    path("lines/<slug:key>/", views.line, name="money-line"),
    path("nights/<int:cup_id>/", views.door, name="money-door"),
    path("meetings/", views.meetings, name="money-meetings"),
    path("meetings/<int:meeting_id>/", views.register, name="money-register"),
    path("prizes/", views.prizes, name="money-prizes"),
    path("balance-sheet/", views.balance_sheet, name="money-balance-sheet"),
    path("book.xlsx", views.download, name="money-download"),
]

urlpatterns = [
    path("office/<slug:league>/money/", include(book_pages)),
    path("statement/", views.my_statement, name="my-statement"),
]
