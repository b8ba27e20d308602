package dev.suture.lab.proxy;

import java.util.Set;
import java.util.function.Predicate;

/**
 * A request as the proxy saw it, without its headers, which hold credentials.
 *
 * @param query what followed the question mark, or nothing
 */
public record Request(String method, String path, String query, String body) {
  private static final Set<String> READS = Set.of("GET", "HEAD", "OPTIONS");

  public static Predicate<Request> any() {
    return request -> true;
  }

  /** Matches this method on any path that contains the text, dry runs included. */
  public static Predicate<Request> to(String method, String pathPart) {
    return request -> request.method.equals(method) && request.path.contains(pathPart);
  }

  /** Matches real writes, by any method, on any path that contains the text. */
  public static Predicate<Request> write(String pathPart) {
    return request -> request.isWrite() && request.path.contains(pathPart);
  }

  /** Matches real writes by this method on any path that contains the text. */
  public static Predicate<Request> write(String method, String pathPart) {
    return to(method, pathPart).and(Request::isWrite);
  }

  /** Neither a read, nor a dry run, nor a question about permissions. */
  public boolean isWrite() {
    boolean review = path.matches("/apis/auth(orization|entication)\\.k8s\\.io/.*");
    return !READS.contains(method) && !isDryRun() && !review;
  }

  public boolean isDryRun() {
    return query.contains("dryRun=") || (method.equals("DELETE") && body.contains("\"dryRun\""));
  }
}
