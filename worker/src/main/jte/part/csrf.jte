@param dev.suture.console.view.Frame frame
<input type="hidden" name="csrf" value="${frame.csrf()}">
