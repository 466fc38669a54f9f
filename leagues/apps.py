from django.apps import AppConfig


class LeaguesConfig(AppConfig):
    name = "leagues"

    def ready(self) -> None:
        from leagues import merges
        from tournaments.identity import merging

        merging.MORE_OBSTACLES.append(merges.obstacles)
        merging.MORE_WARNINGS.append(merges.warnings)
        merging.BEFORE_MERGING.append(merges.outdate_rankings)
