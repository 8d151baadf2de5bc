project:
  type: website
  output-dir: _docs
  render: [nbs/index.ipynb, "nbs/*.ipynb", "nbs/*/*.ipynb"]
  post-render: tools/finish.py

ipynb-filters: [tools/page.py]

format:
  html:
    grid: {body-width: 960px, margin-width: 200px}
    tbl-colwidths: false
    css: tools/site.css
    toc: true
    html-math-method: mathml  # needs no script from elsewhere

website:
  title: stnb
  search: true
  page-navigation: true
  sidebar:
    collapse-level: 1
    contents:
      - nbs/index.ipynb
      - section: "Guide"
        contents:
          - nbs/guide/install.ipynb
          - nbs/guide/first_section.ipynb
          - nbs/guide/which_method.ipynb
          - nbs/guide/your_data.ipynb
          - nbs/guide/scale.ipynb
          - nbs/guide/command_line.ipynb
          - nbs/guide/report.ipynb
          - nbs/guide/app.ipynb
          - nbs/guide/cohort.ipynb
          - nbs/guide/xenium.ipynb
          - nbs/guide/seurat_loupe.ipynb
          - nbs/guide/benchmarks.ipynb
          - nbs/guide/limits.ipynb
          - nbs/guide/citations.ipynb
      - section: "Workshop"
        contents:
          - nbs/workshop/0_start.ipynb
          - nbs/workshop/1_data.ipynb
          - nbs/workshop/2_domains.ipynb
          - nbs/workshop/3_markers.ipynb
          - nbs/workshop/4_deconvolution.ipynb
          - nbs/workshop/5_niches.ipynb
          - nbs/workshop/6_histology.ipynb
          - nbs/workshop/instructor.ipynb
      - section: "Case studies"
        contents:
          - nbs/figures/dlpfc.ipynb
          - nbs/figures/mouse_brain.ipynb
          - nbs/figures/breast_cancer.ipynb
          - nbs/figures/prostate_cancer.ipynb
          - nbs/figures/ovarian_cancer.ipynb
          - nbs/figures/svp.ipynb
          - nbs/figures/platform_effect.ipynb
          - nbs/figures/niches.ipynb
          - nbs/figures/histology.ipynb
      - section: "API reference"
        contents: [nbs/tl.ipynb, nbs/pl.ipynb, nbs/datasets.ipynb, nbs/metrics.ipynb, nbs/workshop.ipynb]
      - section: "Domains: the default"
        contents:
          - nbs/domains/api.ipynb
          - nbs/domains/tissue.ipynb
          - nbs/domains/ensemble.ipynb
          - nbs/domains/signal.ipynb
          - nbs/domains/grain.ipynb
          - nbs/domains/members.ipynb
          - nbs/domains/pooling.ipynb
          - nbs/domains/number.ipynb
          - nbs/domains/bins.ipynb
          - nbs/domains/borders.ipynb
          - nbs/domains/batches.ipynb
          - nbs/domains/shared.ipynb
          - nbs/domains/labels.ipynb
          - nbs/domains/matching.ipynb
          - nbs/domains/robustness.ipynb
      - section: "Domains: published methods"
        contents:
          - nbs/domains/bases.ipynb
          - nbs/domains/consensus.ipynb
          - nbs/domains/communities.ipynb
          - nbs/domains/prepare.ipynb
          - nbs/domains/spots.ipynb
          - nbs/domains/votes.ipynb
          - nbs/domains/bayesspace.ipynb
          - nbs/domains/drsc.ipynb
          - nbs/domains/networks.ipynb
          - nbs/domains/graphst.ipynb
          - nbs/domains/stagate.ipynb
          - nbs/domains/spagcn.ipynb
          - nbs/domains/stlearn.ipynb
          - nbs/domains/sigra.ipynb
          - nbs/domains/spavae.ipynb
          - nbs/domains/banksy.ipynb
          - nbs/domains/devices.ipynb
      - section: "Ecotones"
        contents:
          - nbs/domains/interfaces.ipynb
          - nbs/domains/ecotones.ipynb
      - section: "Statistics"
        contents:
          - nbs/stats/qc.ipynb
          - nbs/stats/markers.ipynb
          - nbs/stats/compare.ipynb
          - nbs/stats/naming.ipynb
          - nbs/stats/enrich.ipynb
          - nbs/stats/mca.ipynb
          - nbs/stats/activity.ipynb
          - nbs/stats/weights.ipynb
          - nbs/stats/autocorr.ipynb
          - nbs/stats/hotspots.ipynb
          - nbs/stats/colocalize.ipynb
          - nbs/stats/calibration.ipynb
          - nbs/stats/values.ipynb
          - nbs/stats/ranks.ipynb
          - nbs/stats/replicates.ipynb
          - nbs/stats/contrasts.ipynb
          - nbs/stats/shuffles.ipynb
      - section: "Deconvolution"
        contents:
          - nbs/deconvolution/api.ipynb
          - nbs/deconvolution/problem.ipynb
          - nbs/deconvolution/likelihood.ipynb
          - nbs/deconvolution/solver.ipynb
          - nbs/deconvolution/rctd.ipynb
          - nbs/deconvolution/cvae.ipynb
          - nbs/deconvolution/sdeper.ipynb
          - nbs/deconvolution/posterior.ipynb
          - nbs/deconvolution/profiles.ipynb
          - nbs/deconvolution/adaptive.ipynb
          - nbs/deconvolution/misfit.ipynb
          - nbs/deconvolution/impute.ipynb
          - nbs/deconvolution/scores.ipynb
      - section: "Niches"
        contents:
          - nbs/niches/roots.ipynb
          - nbs/niches/covet.ipynb
          - nbs/niches/distances.ipynb
          - nbs/niches/drivers.ipynb
          - nbs/niches/composition.ipynb
          - nbs/niches/autoencoder.ipynb
          - nbs/niches/readout.ipynb
          - nbs/niches/model.ipynb
          - nbs/niches/envi.ipynb
          - nbs/niches/multiscale.ipynb
          - nbs/niches/signalling.ipynb
      - section: "Histology"
        contents:
          - nbs/histology/api.ipynb
          - nbs/histology/problem.ipynb
          - nbs/histology/morphology.ipynb
          - nbs/histology/features.ipynb
          - nbs/histology/ridge.ipynb
          - nbs/histology/baselines.ipynb
          - nbs/histology/gtn.ipynb
          - nbs/histology/refine.ipynb
          - nbs/histology/asgnn.ipynb
          - nbs/histology/sections.ipynb
          - nbs/histology/blending.ipynb
          - nbs/histology/model.ipynb
          - nbs/histology/regions.ipynb
          - nbs/histology/prototypes.ipynb
          - nbs/histology/grid.ipynb
      - section: "Data"
        contents:
          - nbs/data/readers.ipynb
          - nbs/data/spaceranger.ipynb
          - nbs/data/vendors.ipynb
          - nbs/data/sheets.ipynb
          - nbs/data/regions.ipynb
          - nbs/data/writers.ipynb
          - nbs/data/simulate.ipynb
          - nbs/data/registry.ipynb
          - nbs/data/visium.ipynb
          - nbs/data/cells.ipynb
          - nbs/data/case_studies.ipynb
          - nbs/data/references.ipynb
          - nbs/data/counts.ipynb
          - nbs/data/embryo.ipynb
          - nbs/data/gene_sets.ipynb
          - nbs/data/imaging.ipynb
          - nbs/data/stores.ipynb
          - nbs/data/svp.ipynb
      - section: "Plots"
        contents:
          - nbs/plots/style.ipynb
          - nbs/plots/spots.ipynb
          - nbs/plots/ground.ipynb
          - nbs/plots/spatial.ipynb
          - nbs/plots/domains.ipynb
          - nbs/plots/ecotones.ipynb
          - nbs/plots/histology.ipynb
          - nbs/plots/markers.ipynb
          - nbs/plots/niches.ipynb
          - nbs/plots/proportions.ipynb
          - nbs/plots/qc.ipynb
          - nbs/plots/statistics.ipynb
      - section: "Core"
        contents:
          - nbs/core/names.ipynb
          - nbs/core/inputs.ipynb
          - nbs/core/tables.ipynb
          - nbs/core/limits.ipynb
          - nbs/core/files.ipynb
          - nbs/core/archives.ipynb
          - nbs/core/genes.ipynb
          - nbs/core/normalize.ipynb
          - nbs/core/graphs.ipynb
          - nbs/core/embeddings.ipynb
          - nbs/core/nearest.ipynb
          - nbs/core/mixtures.ipynb
          - nbs/core/metrics.ipynb
          - nbs/core/images.ipynb
          - nbs/core/patches.ipynb
          - nbs/core/encoders.ipynb
          - nbs/core/training.ipynb
          - nbs/core/autograd.ipynb
          - nbs/core/results.ipynb
          - nbs/core/sets.ipynb
      - section: "Programs"
        contents:
          - nbs/run/job.ipynb
          - nbs/run/pipeline.ipynb
          - nbs/run/aside.ipynb
          - nbs/run/cli.ipynb
          - nbs/run/methods.ipynb
          - nbs/run/pictures.ipynb
          - nbs/run/template.ipynb
          - nbs/run/report.ipynb
          - nbs/run/views.ipynb
          - nbs/run/controls.ipynb
          - nbs/run/session.ipynb
          - nbs/run/app.ipynb
          - nbs/run/browser.ipynb
          - nbs/run/cohort.ipynb
          - nbs/run/plan.ipynb
          - nbs/run/cluster.ipynb
          - nbs/run/fingerprints.ipynb
          - nbs/run/receipts.ipynb
          - nbs/run/summary.ipynb
          - nbs/run/reruns.ipynb
          - nbs/run/workshop.ipynb
          - nbs/run/workshop_copies.ipynb
          - nbs/run/workshop_feedback.ipynb
          - nbs/run/workshop_exercises.ipynb
      - section: "Checks"
        contents:
          - nbs/guide/awkward_input.ipynb
          - nbs/guide/examples.ipynb
