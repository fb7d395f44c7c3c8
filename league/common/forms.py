from django.forms.renderers import TemplatesSetting


class Renderer(TemplatesSetting):
    """Every form shows its labels, help and errors the same way."""

    form_template_name = "common/form.html"
    field_template_name = "common/field.html"
