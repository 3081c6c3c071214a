"""Forms for any model of the rules, drawn from its hints, so that no page needs to know a game.

    form = SchemaForm(Model, request.POST or None, values=as_published, library=rulebook.library)
    if form.is_valid():
        try:
            save(form.changes(as_published))
        except Refusal as refusal:
            form.refuse(refusal)

A page shows it with `{{ form }}`, and loads `css/forms.css` and `js/forms.js`.
"""

from campaigns.schema_forms.form import SchemaForm

__all__ = ["SchemaForm"]
