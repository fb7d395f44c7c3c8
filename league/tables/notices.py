from league.tables.models import NOTICE_LENGTH, Notice

__all__ = ["NOTICE_LENGTH", "Notice"]
