package dev.suture.store;

import java.time.Instant;

/** A person's word that what a needs-attention run left has been dealt with. */
public record Resolution(String by, Instant at, String note) {}
