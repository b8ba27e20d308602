package dev.suture.policy;

import java.util.Set;

/** An authenticated person. Whoever makes one has already checked the person's role. */
public record Actor(String name, Set<String> groups) {}
