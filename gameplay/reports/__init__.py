"""Every figure, and the other reads that pages share. Nothing here writes.

What all build on    `scope` picks the play, `figures` counts it, and `flags` judges the counts.
A class's report     `grid`, `completion`, `teach_next` and `trend`.
A student's report   `mistakes`, `history` and `replay`.
Files to save        `exports` makes the rows that `spreadsheets` writes; `student_data` is JSON.
The lesson           `sessions`, `live`, `tables`, `discussion`, `worksheets` and `dice_preview`.
A player's pages     `to_do` and `review`.
"""
