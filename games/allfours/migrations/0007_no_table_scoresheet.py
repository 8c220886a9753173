from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("allfours", "0006_rebuild_matches")]

    operations = [migrations.RemoveField(model_name="table", name="scoresheet")]
