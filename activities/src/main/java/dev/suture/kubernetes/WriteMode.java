package dev.suture.kubernetes;

/** Whether the API server should keep a write. A dry run still passes validation and webhooks. */
public enum WriteMode {
  REAL("?fieldManager=suture"),
  DRY_RUN("?fieldManager=suture&dryRun=All");

  private final String query;

  WriteMode(String query) {
    this.query = query;
  }

  String query() {
    return query;
  }
}
