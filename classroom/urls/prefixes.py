"""How the routes under a class begin, in both apps."""

CLASS = "classes/<id:class_id>/"
STUDENT = CLASS + "students/<id:student_id>/"
ASSIGNMENT = CLASS + "assignments/<id:assignment_id>/"
