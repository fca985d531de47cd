"""The HTML standard's classes of elements. While a tree is built, a foreign name has a prefix: `svg:title`."""

from __future__ import annotations


def html_names(names: str) -> frozenset[str]:
    return frozenset(names.split())


HTML_SPACE = " \t\n\f\r"

HTML_HEADINGS = html_names("h1 h2 h3 h4 h5 h6")
HTML_SECTIONS = html_names(
    "address article aside blockquote center details dialog dir div dl fieldset figcaption figure footer header "
    "hgroup main menu nav ol search section summary ul"
)
HTML_FORMATTING = html_names("a b big code em font i nobr s small strike strong tt u")
HTML_METADATA = html_names("base basefont bgsound link meta")
HTML_IN_HEAD = HTML_METADATA | html_names("noframes script style template title")
HTML_VOID = HTML_METADATA | html_names("area br col embed hr img input keygen param source track wbr")
HTML_RAW_TEXT = html_names("iframe noembed noframes noscript plaintext script style xmp")
HTML_ESCAPABLE_TEXT = html_names("textarea title")
HTML_IMPLIED_END = html_names("dd dt li optgroup option p rb rp rt rtc")
HTML_ROW_GROUPS = html_names("tbody tfoot thead")
HTML_TABLE_PARTS = HTML_ROW_GROUPS | html_names("caption col colgroup td th tr")

# Foreign elements whose content is HTML again.
HTML_INTEGRATION_POINTS = html_names("svg:desc svg:foreignobject svg:title math:mi math:mn math:mo math:ms math:mtext")
# The tags that end SVG or MathML where it was left open.
HTML_BREAKOUTS = HTML_HEADINGS | html_names(
    "b big blockquote body br center code dd div dl dt em embed head hr i img li listing menu meta nobr ol p pre "
    "ruby s small span strike strong sub sup table tt u ul var"
)

# The elements at which the search for an open element stops.
HTML_TABLE_SCOPE = html_names("html table template")
HTML_SCOPE = HTML_INTEGRATION_POINTS | html_names(
    "applet caption html marquee math:annotation-xml object table td template th"
)
HTML_BUTTON_SCOPE = HTML_SCOPE | {"button"}
HTML_LIST_SCOPE = HTML_SCOPE | {"ol", "ul"}
HTML_SPECIAL = (HTML_SECTIONS - {"dialog"}).union(
    HTML_HEADINGS,
    HTML_TABLE_PARTS,
    HTML_BUTTON_SCOPE,
    html_names("body dd dt form head li listing p pre select"),
)

# How a browser lays elements out where no style sheet says otherwise.
HTML_BLOCKS = HTML_SECTIONS.union(
    HTML_HEADINGS,
    HTML_TABLE_PARTS,
    html_names("body br dd dt form head hr html legend li listing optgroup option p plaintext pre table xmp"),
)
HTML_INLINE_BOXES = html_names(
    "audio button canvas embed iframe img input marquee math meter object progress select svg textarea video"
)
HTML_UNRENDERED = HTML_IN_HEAD | html_names("area datalist head noembed noscript param rp source track")
HTML_PREFORMATTED = html_names("listing plaintext pre textarea xmp")

SVG_MIXED_CASE_NAMES = (
    "altGlyph altGlyphDef altGlyphItem animateColor animateMotion animateTransform clipPath feBlend feColorMatrix "
    "feComponentTransfer feComposite feConvolveMatrix feDiffuseLighting feDisplacementMap feDistantLight "
    "feDropShadow feFlood feFuncA feFuncB feFuncG feFuncR feGaussianBlur feImage feMerge feMergeNode feMorphology "
    "feOffset fePointLight feSpecularLighting feSpotLight feTile feTurbulence foreignObject glyphRef linearGradient "
    "radialGradient textPath attributeName attributeType baseFrequency baseProfile calcMode clipPathUnits "
    "diffuseConstant edgeMode filterUnits gradientTransform gradientUnits kernelMatrix kernelUnitLength keyPoints "
    "keySplines keyTimes lengthAdjust limitingConeAngle markerHeight markerUnits markerWidth maskContentUnits "
    "maskUnits numOctaves pathLength patternContentUnits patternTransform patternUnits pointsAtX pointsAtY pointsAtZ "
    "preserveAlpha preserveAspectRatio primitiveUnits refX refY repeatCount repeatDur requiredExtensions "
    "requiredFeatures specularConstant specularExponent spreadMethod startOffset stdDeviation stitchTiles "
    "surfaceScale systemLanguage tableValues targetX targetY textLength viewBox viewTarget xChannelSelector "
    "yChannelSelector zoomAndPan"
)
HTML_FLAGS = html_names(
    "allowfullscreen async autofocus autoplay checked controls default defer disabled formnovalidate hidden inert "
    "ismap itemscope loop multiple muted nomodule novalidate open playsinline readonly required reversed selected"
)
