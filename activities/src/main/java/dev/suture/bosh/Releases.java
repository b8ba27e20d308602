package dev.suture.bosh;

import com.fasterxml.jackson.databind.JsonNode;
import dev.suture.json.Json;
import dev.suture.step.Trouble;
import dev.suture.targets.TargetException;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The Director's releases. Suture never deletes one. */
public final class Releases {
  private static final Pattern TASK = Pattern.compile(".*/tasks/(\\d{1,18})/?");

  private final Session session;

  Releases(Session session) {
    this.session = session;
  }

  /** An upload records the version before its jobs, so a version alone may be half there. */
  public List<String> versionsWithJob(String release, String job) {
    return session
        .send(Call.get("releases"))
        .json()
        .valueStream()
        .filter(entry -> entry.path("name").asText().equals(release))
        .flatMap(entry -> entry.path("release_versions").valueStream())
        .filter(
            version ->
                version.path("job_names").valueStream().anyMatch(name -> name.asText().equals(job)))
        .map(version -> version.path("version").asText())
        .toList();
  }

  /** Has the Director download a release and check its sum. Returns the task's id. */
  public long uploadFrom(String url, String sha1) {
    JsonNode body = Json.object().put("location", url).put("sha1", sha1);
    return taskOf(session.send(Call.of("POST", "releases").json(body)));
  }

  /** The Director checks no sum on this route. Returns the task's id. */
  public long upload(byte[] tarball) {
    return taskOf(
        session.send(Call.of("POST", "releases").content("application/x-compressed", tarball)));
  }

  /** Only the id is taken from the redirect: its host and port are often wrong. */
  private static long taskOf(Reply reply) {
    Matcher task = TASK.matcher(reply.location());
    if (reply.status() / 100 == 3 && task.matches()) {
      return Long.parseLong(task.group(1));
    }
    if (reply.status() >= 400) {
      throw reply.failure();
    }
    throw new TargetException(
        Trouble.NO_ANSWER, reply.server() + " did not name the upload's task.");
  }
}
