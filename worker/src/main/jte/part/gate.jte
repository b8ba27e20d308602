@import dev.suture.console.view.*
@param Frame frame
@param RunPage page
!{var gate = page.run().gate();}
@if(gate != null)
  <h2>Decision</h2>
  <p>
    ${gate.approvedBy().size()} of ${gate.quorum()} approvals${gate.approvedBy().isEmpty() ? "" : " (" + String.join(", ", gate.approvedBy()) + ")"}.
    Expires in ${Show.span(frame.now(), gate.expiresAt())}, at ${Show.time(gate.expiresAt())}.
  </p>
@endif
