@import dev.suture.console.view.*
@param Frame frame
@param RunPage page
!{var gate = page.run().gate();}
@if(gate != null)
  <h2>Decision</h2>
  @if(gate.quorum() > 1)
    <p>${gate.approvedBy().size()} of ${gate.quorum()} approvals${gate.approvedBy().isEmpty() ? "" : ": " + String.join(", ", gate.approvedBy())}</p>
  @endif
  <p>Expires in ${Show.span(frame.now(), gate.expiresAt())} <time>(${Show.time(gate.expiresAt())})</time></p>
@endif
