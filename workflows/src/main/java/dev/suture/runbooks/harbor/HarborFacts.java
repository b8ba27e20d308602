package dev.suture.runbooks.harbor;

import dev.suture.runbooks.carvel.PackageFacts;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Harbor as a Supervisor Service. A Supervisor has at most one.
 *
 * @param packages the PackageInstalls of Harbor
 * @param namespaces Harbor's namespaces, each with the names of its secrets that carry the label
 * @param rolling the clusters whose control planes are rolling out; null if they could not be read
 */
public record HarborFacts(
    List<PackageFacts> packages,
    Map<String, List<String>> namespaces,
    @Nullable List<String> rolling) {}
