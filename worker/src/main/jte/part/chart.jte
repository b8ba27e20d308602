@import dev.suture.console.view.Chart
@import dev.suture.report.Wording
@import dev.suture.text.Text
@param Chart chart
@if(!chart.columns().isEmpty())
  <figure class="card chart">
    <figcaption>
      <strong>Time to fix</strong>
      <span class="muted">
        for the fixed runs on this page, oldest first.
        The median is ${Text.duration(chart.median(Chart.Column::total))},
        or ${Text.duration(chart.median(Chart.Column::own))} without the wait for approval.
      </span>
    </figcaption>
    <p class="muted scale">${Text.duration(chart.longest())}</p>
    <svg role="img" aria-label="One column for each fixed run. The list below has the same times.">
      @for(int index = 0; index < chart.columns().size(); index++)
        !{var column = chart.columns().get(index);}
        <g>
          <title>${Wording.title(column.run())}: ${Text.duration(column.total())}</title>
          <rect class="wait" x="${chart.left(index)}" width="${chart.width()}" y="${chart.top(column.total())}" height="${chart.height(column.total())}"></rect>
          <rect class="own" x="${chart.left(index)}" width="${chart.width()}" y="${chart.top(column.own())}" height="${chart.height(column.own())}"></rect>
        </g>
      @endfor
    </svg>
    <p class="muted legend"><span class="own">Working</span> <span class="wait">Waiting for approval</span></p>
  </figure>
@endif
