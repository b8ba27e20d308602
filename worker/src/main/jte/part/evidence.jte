@import dev.suture.plan.Evidence
@import java.util.List
@param List<Evidence> evidence
<dl class="evidence">
  @for(Evidence item : evidence)
    <dt>${item.label()}</dt>
    <dd>${item.text()}</dd>
  @endfor
</dl>
