package dev.suture.console.view;

import dev.suture.runbook.RunbookInfo;
import java.util.List;

public record RunbooksPage(List<RunbookInfo> runbooks) {}
