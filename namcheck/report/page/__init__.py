"""A report as one self-contained HTML page. `document.py` writes it; the other modules serve `report/view.py`."""
