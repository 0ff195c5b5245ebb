"""Every figure that a teacher reads or exports. Nothing here writes. See docs/figures.md.

What a child knows   `learning` reads the model, and `children` says what it means on a page.
What was answered    `scope` picks the play. `accuracy` counts answers, and `figures` counts turns.
The class's page     `class_page` has its rows, and `teaching_groups` says what to teach next.
The facts            `facts`, `facts_export` and `for_parents`.
A session            `standing` says where each child is with it. `grid` and `flags` are its report.
A child's page       `mistakes`, `history`, `trend` and `replay`.
The school's page    `school`, from each child's kept `summary`.
Files to save        `exports` has the spreadsheets' columns, and `student_data` is JSON.
"""
