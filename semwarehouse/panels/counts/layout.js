SECTIONS.counts = (frequency, { word }) => html`<section class="half">
  <h2>How often</h2>
  ${figure(frequency, opensLines({ word }))}
</section>`;
