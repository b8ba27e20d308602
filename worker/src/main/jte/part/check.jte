@import dev.suture.plan.Command
@import dev.suture.report.Wording
@param String role
@param dev.suture.plan.Check check
@param boolean afterChanges = true
<div class="check">
  <p>
    <strong>${role}</strong> ${Wording.of(check)}
    @if(afterChanges)
      <span class="muted">${Wording.otherwise(check)}</span>
    @endif
  </p>
  @if(check.manual())
    <p>You run:</p>
    @for(Command command : check.commands())
      <pre>${command.toShell()}</pre>
    @endfor
  @endif
</div>
