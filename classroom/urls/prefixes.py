"""How the routes under a class begin, in both apps."""

CLASS = "classes/<int:class_id>/"
STUDENT = CLASS + "students/<int:student_id>/"
ASSIGNMENT = CLASS + "assignments/<int:assignment_id>/"
