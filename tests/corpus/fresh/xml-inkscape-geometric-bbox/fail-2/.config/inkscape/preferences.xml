<?xml version="1.0" encoding="UTF-8" standalone="no"?>
<inkscape
   version="1"
   xmlns:sodipodi="http://sodipodi.sourceforge.net/DTD/sodipodi-0.dtd">
  <group
     id="window">
    <group
       id="menu"
       state="1" />
    <group
       id="commands"
       state="1" />
    <group
       id="snaptoolbox"
       state="1" />
    <group
       id="toppanel"
       state="1" />
    <group
       id="toolbox"
       state="1" />
    <group
       id="statusbar"
       state="1" />
    <group
       id="panels"
       state="1" />
    <group
       id="rulers"
       state="1" />
    <group
       id="scrollbars"
       state="1" />
  </group>
  <group
     id="fullscreen">
    <group
       id="menu"
       state="1" />
    <group
       id="commands"
       state="1" />
    <group
       id="snaptoolbox"
       state="1" />
    <group
       id="toppanel"
       state="1" />
    <group
       id="toolbox"
       state="1" />
    <group
       id="statusbar"
       state="1" />
    <group
       id="panels"
       state="1" />
    <group
       id="rulers"
       state="1" />
    <group
       id="scrollbars"
       state="1" />
  </group>
  <group
     id="focus">
    <group
       id="menu"
       state="0" />
    <group
       id="commands"
       state="0" />
    <group
       id="snaptoolbox"
       state="0" />
    <group
       id="toppanel"
       state="0" />
    <group
       id="toolbox"
       state="0" />
    <group
       id="statusbar"
       state="0" />
    <group
       id="panels"
       state="0" />
    <group
       id="rulers"
       state="0" />
    <group
       id="scrollbars"
       state="0" />
  </group>
  <group
     id="template">
    <sodipodi:namedview
       id="base"
       pagecolor="#ffffff"
       pageopacity="0.0"
       pagecheckerboard="0"
       bordercolor="#000000"
       borderopacity="0.25"
       objecttolerance="10.0"
       gridtolerance="10.0"
       guidetolerance="10.0"
       pageshadow="2" />
  </group>
  <group
     id="tools"
     bounding_box="0">
    <group
       id="shapes"
       style="fill-rule:evenodd;"
       selcue="1"
       gradientdrag="1">
      <eventcontext
         id="rect"
         style="fill:blue;"
         usecurrent="1" />
      <eventcontext
         id="3dbox"
         style="stroke:none;stroke-linejoin:round;"
         usecurrent="1">
        <side
           id="XYfront"
           style="fill:#8686bf;stroke:none;stroke-linejoin:round;"
           usecurrent="0" />
        <side
           id="XYrear"
           style="fill:#e9e9ff;stroke:none;stroke-linejoin:round;"
           usecurrent="0" />
        <side
           id="XZtop"
           style="fill:#4d4d9f;stroke:none;stroke-linejoin:round;"
           usecurrent="0" />
        <side
           id="XZbottom"
           style="fill:#afafde;stroke:none;stroke-linejoin:round;"
           usecurrent="0" />
        <side
           id="YZright"
           style="fill:#353564;stroke:none;stroke-linejoin:round;"
           usecurrent="0" />
        <side
           id="YZleft"
           style="fill:#d7d7ff;stroke:none;stroke-linejoin:round;"
           usecurrent="0" />
      </eventcontext>
      <eventcontext
         id="arc"
         style="fill:red;"
         end="0"
         start="0"
         usecurrent="1" />
      <eventcontext
         id="star"
         magnitude="5"
         style="fill:yellow;"
         usecurrent="1" />
      <eventcontext
         id="spiral"
         style="fill:none;stroke:black"
         expansion="1"
         usecurrent="0" />
    </group>
    <group
       id="freehand"
       style="fill:none;stroke:black;stroke-opacity:1;stroke-linejoin:miter;stroke-linecap:butt;">
      <eventcontext
         id="pencil"
         tolerance="15.0"
         selcue="1"
         style="stroke-width:1px;"
         usecurrent="1"
         average_all_sketches="1"
         pressure="0" />
      <eventcontext
         id="pen"
         mode="drag"
         selcue="1"
         style="stroke-width:1px;"
         usecurrent="1" />
    </group>
    <eventcontext
       id="calligraphic"
       style="fill:black;fill-opacity:1;fill-rule:nonzero;stroke:none;"
       mass="2"
       angle="30"
       width="15.118"
       thinning="10"
       flatness="-90"
       cap_rounding="0.0"
       usecurrent="1"
       tracebackground="0"
       usepressure="1"
       usetilt="0"
       keep_selected="1"
       abs_width="1"
       unit="mm">
      <group
         id="preset">
        <group
           id="cp0"
           name="Dip pen"
           mass="2"
           wiggle="0.0"
           angle="30.0"
           thinning="10"
           tremor="0.0"
           flatness="-90"
           cap_rounding="0.0"
           tracebackground="0"
           usepressure="1"
           usetilt="1" />
        <group
           id="cp1"
           name="Marker"
           mass="2"
           wiggle="0.0"
           angle="90.0"
           thinning="0.0"
           tremor="0.0"
           flatness="0.0"
           cap_rounding="1.0"
           tracebackground="0"
           usepressure="0"
           usetilt="0" />
        <group
           id="cp2"
           name="Brush"
           mass="2"
           wiggle="25"
           angle="45.0"
           thinning="-40"
           tremor="0.0"
           flatness="16"
           cap_rounding=".1"
           tracebackground="0"
           usepressure="1"
           usetilt="1" />
        <group
           id="cp3"
           name="Wiggly"
           usetilt="1"
           tracebackground="0"
           usepressure="1"
           cap_rounding="0.1"
           flatness="16"
           tremor="18"
           thinning="-30"
           angle="30"
           wiggle="50"
           mass="0" />
        <group
           id="cp4"
           name="Splotch"
           width="100"
           usetilt="1"
           tracebackground="0"
           usepressure="0"
           cap_rounding="1"
           flatness="0"
           tremor="10"
           thinning="30"
           angle="30"
           wiggle="0"
           mass="0" />
        <group
           id="cp5"
           name="Tracing"
           width="50"
           mass="0"
           wiggle="0.0"
           angle="0.0"
           thinning="0.0"
           tremor="0.0"
           flatness="0"
           cap_rounding="0.0"
           tracebackground="1"
           usepressure="1"
           usetilt="1" />
      </group>
    </eventcontext>
    <eventcontext
       id="eraser"
       mode="1"
       style="fill:#ff0000;fill-opacity:1;fill-rule:nonzero;stroke:none;"
       mass="3.00"
       drag="1"
       angle="30"
       width="10"
       thinning="0.1"
       flatness="0.0"
       cap_rounding="1.4"
       usecurrent="0"
       tracebackground="0"
       usepressure="1"
       usetilt="0"
       selcue="1" />
    <eventcontext
       id="lpetool"
       mode="drag"
       style="fill:#ff0000;fill-opacity:1;fill-rule:nonzero;stroke:none;"
       unit="px"
       show_bbox="1" />
    <eventcontext
       id="text"
       usecurrent="1"
       gradientdrag="1"
       font_sample="AaBbCcIiPpQq12369$€¢?.;/()"
       show_sample_in_list="1"
       use_svg2="1"
       style="fill:black;fill-opacity:1;line-height:1.25;stroke:none;font-family:sans-serif;font-style:normal;font-weight:normal;font-size:40px;"
       selcue="1" />
    <eventcontext
       id="nodes"
       selcue="1"
       gradientdrag="1"
       pathflash_enabled="1"
       pathflash_unselected="0"
       pathflash_timeout="500"
       show_handles="1"
       show_outline="0"
       sculpting_profile="1"
       single_node_transform_handles="0"
       show_transform_handles="0"
       live_outline="1"
       live_objects="1"
       show_helperpath="0"
       x="0"
       y="0"
       edit_clipping_paths="0"
       edit_masks="0" />
    <eventcontext
       id="marker"
       selcue="1"
       gradientdrag="1" />
    <eventcontext
       id="tweak"
       selcue="0"
       gradientdrag="0"
       show_handles="0"
       width="0.2"
       force="0.2"
       fidelity="0.5"
       usepressure="1"
       style="fill:red;stroke:none;"
       usecurrent="1"
       doh="1"
       dos="1"
       dol="1"
       doo="1" />
    <eventcontext
       id="spray"
       selcue="1"
       gradientdrag="0"
       usepressure="1"
       width="15"
       population="70"
       mode="1"
       rotation_variation="0"
       scale_variation="0"
       standard_deviation="70"
       mean="0" />
    <eventcontext
       id="gradient"
       selcue="1" />
    <eventcontext
       id="mesh"
       selcue="1" />
    <eventcontext
       id="zoom"
       selcue="1"
       gradientdrag="0" />
    <eventcontext
       id="dropper"
       selcue="1"
       gradientdrag="1"
       pick="1"
       setalpha="1" />
    <eventcontext
       id="select"
       selcue="1"
       gradientdrag="0" />
    <eventcontext
       id="connector"
       style="fill:none;fill-rule:evenodd;stroke:black;stroke-opacity:1;stroke-linejoin:miter;stroke-width:1px;stroke-linecap:butt;"
       selcue="1" />
    <eventcontext
       id="paintbucket"
       style="fill:#a0a0a0;stroke:none;"
       usecurrent="1" />
    <group
       id="geometric"
       mode="drag" />
  </group>
  <group
     id="palette">
    <group
       id="dashes">
      <dash
         id="solid"
         style="stroke-dasharray:none" />
      <dash
         id="dash-1-1"
         style="stroke-dasharray:1,1" />
      <dash
         id="dash-1-2"
         style="stroke-dasharray:1,2" />
      <dash
         id="dash-1-3"
         style="stroke-dasharray:1,3" />
      <dash
         id="dash-1-4"
         style="stroke-dasharray:1,4" />
      <dash
         id="dash-1-6"
         style="stroke-dasharray:1,6" />
      <dash
         id="dash-1-8"
         style="stroke-dasharray:1,8" />
      <dash
         id="dash-1-12"
         style="stroke-dasharray:1,12" />
      <dash
         id="dash-1-24"
         style="stroke-dasharray:1,24" />
      <dash
         id="dash-1-48"
         style="stroke-dasharray:1,48" />
      <dash
         id="dash-empty"
         style="stroke-dasharray:0 11" />
      <dash
         id="dash-2-1"
         style="stroke-dasharray:2,1" />
      <dash
         id="dash-3-1"
         style="stroke-dasharray:3,1" />
      <dash
         id="dash-4-1"
         style="stroke-dasharray:4,1" />
      <dash
         id="dash-6-1"
         style="stroke-dasharray:6,1" />
      <dash
         id="dash-8-1"
         style="stroke-dasharray:8,1" />
      <dash
         id="dash-12-1"
         style="stroke-dasharray:12,1" />
      <dash
         id="dash-24-1"
         style="stroke-dasharray:24,1" />
      <dash
         id="dash-2-2"
         style="stroke-dasharray:2,2" />
      <dash
         id="dash-3-3"
         style="stroke-dasharray:3,3" />
      <dash
         id="dash-4-4"
         style="stroke-dasharray:4,4" />
      <dash
         id="dash-6-6"
         style="stroke-dasharray:6,6" />
      <dash
         id="dash-8-8"
         style="stroke-dasharray:8,8" />
      <dash
         id="dash-12-12"
         style="stroke-dasharray:12,12" />
      <dash
         id="dash-24-24"
         style="stroke-dasharray:24,24" />
      <dash
         id="dash-2-4"
         style="stroke-dasharray:2,4" />
      <dash
         id="dash-4-2"
         style="stroke-dasharray:4,2" />
      <dash
         id="dash-2-6"
         style="stroke-dasharray:2,6" />
      <dash
         id="dash-6-2"
         style="stroke-dasharray:6,2" />
      <dash
         id="dash-4-8"
         style="stroke-dasharray:4,8" />
      <dash
         id="dash-8-4"
         style="stroke-dasharray:8,4" />
      <dash
         id="dash-2-1-012-1"
         style="stroke-dasharray:2,1,0.5,1" />
      <dash
         id="dash-4-2-1-2"
         style="stroke-dasharray:4,2,1,2" />
      <dash
         id="dash-8-2-1-2"
         style="stroke-dasharray:8,2,1,2" />
      <dash
         id="dash-012-012"
         style="stroke-dasharray:0.5,0.5" />
      <dash
         id="dash-014-014"
         style="stroke-dasharray:0.25,0.25" />
      <dash
         id="dash-0110-0110"
         style="stroke-dasharray:0.1,0.1" />
    </group>
  </group>
  <group
     id="colorselector"
     page="0"
     switcher="1" />
  <group
     id="embedded">
    <group
       id="swatches"
       panel_size="1"
       panel_mode="1"
       panel_ratio="100"
       panel_wrap="0"
       palette="Inkscape default" />
  </group>
  <group
     id="dialogs">
    <group
       id="toolbox" />
    <group
       id="fillstroke" />
    <group
       id="filtereffects" />
    <group
       id="textandfont" />
    <group
       id="transformation"
       applyseparately="0" />
    <group
       id="align" />
    <group
       id="xml"
       h="500"
       w="300" />
    <group
       id="find" />
    <group
       id="spellcheck"
       w="200"
       h="250"
       ignorenumbers="1" />
    <group
       id="documentoptions"
       state="1" />
    <group
       id="preferences"
       state="1"
       page="0" />
    <group
       id="gradienteditor" />
    <group
       id="object" />
    <group
       id="export"
       default=""
       append_extension="1"
       path="">
      <group
         id="exportarea" />
      <group
         id="defaultxdpi" />
    </group>
    <group
       id="save_as"
       default="org.inkscape.output.svg.inkscape"
       append_extension="1"
       enable_preview="1"
       path=""
       use_current_dir="1" />
    <group
       id="save_copy"
       default=""
       append_extension="1"
       enable_preview="1"
       path="" />
    <group
       id="open"
       enable_preview="1"
       path="" />
    <group
       id="import"
       enable_preview="1"
       path=""
       ask="1"
       ask_svg="1"
       link="link"
       scale="optimizeSpeed" />
    <group
       id="debug"
       redirect="0" />
    <group
       id="clonetiler"
       dotrace="0" />
    <group
       id="gridtiler" />
    <group
       id="extension-error"
       show-on-startup="0" />
    <group
       id="memory" />
    <group
       id="messages" />
    <group
       id="swatches" />
    <group
       id="iconpreview" />
    <group
       id="aboutextensions" />
    <group
       id="treeeditor" />
    <group
       id="layers"
       maxDepth="20"
       w="200"
       h="300" />
    <group
       id="trace"
       state="1" />
    <group
       id="script" />
    <group
       id="input" />
    <group
       id="colorpickerwindow" />
    <group
       id="undo-history" />
  </group>
  <group
     id="printing">
    <settings
       id="ps" />
    <group
       id="debug"
       add-label-comments="0" />
  </group>
  <group
     id="options"
     rotationlock="1">
    <group
       id="renderingcache"
       size="512" />
    <group
       id="useoldpdfexporter"
       value="0" />
    <group
       id="highlightoriginal"
       value="1" />
    <group
       id="relinkclonesonduplicate"
       value="0" />
    <group
       id="mapalt"
       value="1" />
    <group
       id="trackalt"
       value="0" />
    <group
       id="switchonextinput"
       value="0" />
    <group
       id="useextinput"
       value="1" />
    <group
       id="nudgedistance"
       value="2px" />
    <group
       id="rotationsnapsperpi"
       value="12" />
    <group
       id="cursortolerance"
       value="8.0" />
    <group
       id="dragtolerance"
       value="4.0" />
    <group
       id="grabsize"
       value="4" />
    <group
       id="displayprofile"
       enable="0"
       from_display="0"
       intent="0"
       uri="" />
    <group
       id="softproof"
       enable="0"
       intent="0"
       gamutcolor="#808080"
       gamutwarn="0"
       bpc="0"
       preserveblack="0"
       uri="" />
    <group
       id="savewindowgeometry"
       value="1" />
    <group
       id="defaultoffsetwidth"
       value="2px" />
    <group
       id="defaultscale"
       value="2px" />
    <group
       id="maxrecentdocuments"
       value="36" />
    <group
       id="zoomincrement"
       value="1.414213562" />
    <group
       id="zoomcorrection"
       value="1.0"
       unit="mm" />
    <group
       id="keyscroll"
       value="15" />
    <group
       id="wheelscroll"
       value="40" />
    <group
       id="spacebarpans"
       value="1" />
    <group
       id="transientpolicy"
       value="1" />
    <group
       id="scrollingacceleration"
       value="0.4" />
    <group
       id="snapdelay"
       value="0" />
    <group
       id="snapweight"
       value="0.5" />
    <group
       id="snapclosestonly"
       value="0" />
    <group
       id="snapindicator"
       value="1" />
    <group
       id="autoscrollspeed"
       value="0.7" />
    <group
       id="autoscrolldistance"
       value="-10" />
    <group
       id="simplifythreshold"
       value="0.002" />
    <group
       id="bitmapeditor"
       value="gimp" />
    <group
       id="svgeditor"
       value="inkscape" />
    <group
       id="bitmapautoreload"
       value="1" />
    <group
       id="dialogtype"
       value="1" />
    <group
       id="dialogsskiptaskbar"
       value="1" />
    <group
       id="defaultwindowsize"
       value="2" />
    <group
       id="arenatilescachesize"
       value="8192" />
    <group
       id="preservetransform"
       value="0" />
    <group
       id="clonecompensation"
       value="1" />
    <group
       id="cloneorphans"
       value="0" />
    <group
       id="stickyzoom"
       value="0" />
    <group
       id="selcue"
       value="2" />
    <group
       id="transform"
       stroke="1"
       rectcorners="1"
       pattern="1"
       gradient="1" />
    <group
       id="dash"
       scale="1" />
    <group
       id="kbselection"
       inlayer="1"
       onlyvisible="1"
       onlysensitive="1" />
    <group
       id="selection"
       layerdeselect="1" />
    <group
       id="createbitmap" />
    <group
       id="compassangledisplay"
       value="0" />
    <group
       id="middlemousezoom"
       value="1" />
    <group
       id="maskobject"
       topmost="1"
       remove="1" />
    <group
       id="blurquality"
       value="0" />
    <group
       id="filterquality"
       value="1" />
    <group
       id="showfiltersinfobox"
       value="1" />
    <group
       id="startmode"
       outline="0" />
    <group
       id="outlinemode"
       value="0" />
    <group
       id="wireframecolors"
       onlight="255"
       ondark="4294967295"
       images="4278190335"
       clips="16711935"
       masks="65535" />
    <group
       id="svgoutput"
       disable_optimizations="0"
       usenamedcolors="0"
       numericprecision="8"
       minimumexponent="-8"
       inlineattrs="0"
       indent="2"
       pathstring_format="2"
       forcerepeatcommands="0"
       incorrect_attributes_warn="1"
       incorrect_attributes_remove="0"
       incorrect_style_properties_warn="1"
       incorrect_style_properties_remove="0"
       style_defaults_warn="1"
       style_defaults_remove="0"
       check_on_reading="0"
       check_on_editing="0"
       check_on_writing="0"
       sort_attributes="0" />
    <group
       id="externalresources">
      <group
         id="xml"
         allow_net_access="0" />
    </group>
    <group
       id="forkgradientvectors"
       value="1" />
    <group
       id="iconrender"
       named_nodelay="0" />
    <group
       id="autosave"
       enable="1"
       interval="10"
       path=""
       max="50" />
    <group
       id="grids"
       no_emphasize_when_zoomedout="0">
      <group
         id="xy"
         units="px"
         origin_x="0.0"
         origin_y="0.0"
         spacing_x="1.0"
         spacing_y="1.0"
         empspacing="5"
         dotted="0" />
      <group
         id="axonom"
         units="mm"
         origin_x="0.0"
         origin_y="0.0"
         spacing_y="1.0"
         angle_x="30.0"
         angle_z="30.0"
         empspacing="5" />
    </group>
    <group
       id="workarounds"
       colorsontop="0"
       partialdynamic="0" />
    <group
       id="font"
       unitType="2" />
    <group
       id="boot"
       theme="colorful" />
    <group
       id="rendering" />
  </group>
  <group
     id="extensions"
     org.inkscape.output.png.inkscape.png_bitdepth="99"
     org.inkscape.output.png.inkscape.png_compression="6"
     org.inkscape.output.png.inkscape.png_antialias="2" />
  <group
     id="desktop"
     style="fill:#000000">
    <group
       width="640"
       height="480"
       x="0"
       y="0"
       maximized="1"
       fullscreen="0"
       id="geometry" />
    <group
       id="XYfront" />
    <group
       id="XYrear" />
    <group
       id="XZtop" />
    <group
       id="XZbottom" />
    <group
       id="YZleft" />
    <group
       id="YZright" />
  </group>
  <group
     id="devices" />
  <group
     id="toolbox"
     icononly="1"
     secondary="1"
     simplesnap="1"
     small="1">
    <group
       id="tools"
       icononly="1"
       small="0"
       iconsize="16"
       width="32">
      <group
         id="buttons" />
    </group>
    <group
       id="controlbars"
       iconsize="16" />
  </group>
  <group
     id="statusbar">
    <group
       id="visibility" />
  </group>
  <group
     id="iconpreview"
     autoRefresh="1"
     pack="1"
     selectionHold="1"
     showFrames="1"
     selectionOnly="0">
    <group
       id="sizes">
      <group
         id="default">
        <group
           value="16"
           show="1"
           id="size16" />
        <group
           value="22"
           show="0"
           id="size22" />
        <group
           value="24"
           show="1"
           id="size24" />
        <group
           value="32"
           show="1"
           id="size32" />
        <group
           value="48"
           show="1"
           id="size48" />
        <group
           value="50"
           show="0"
           id="size50" />
        <group
           value="64"
           show="0"
           id="size64" />
        <group
           value="72"
           show="0"
           id="size72" />
        <group
           value="80"
           show="0"
           id="size80" />
        <group
           value="96"
           show="0"
           id="size96" />
        <group
           value="128"
           show="1"
           id="size128" />
        <group
           value="256"
           show="0"
           id="size256" />
      </group>
    </group>
  </group>
  <group
     id="debug">
    <group
       id="latency"
       skew="1" />
  </group>
  <group
     id="ui"
     language="" />
  <group
     id="live_effects"
     flattening="0" />
  <group
     id="theme"
     defaultPreferDarkTheme="0"
     defaultIconTheme="Adwaita"
     defaultGtkTheme="Adwaita"
     narrowSpinButton="1"
     preferDarkTheme="1"
     darkTheme="1"
     symbolicIcons="1"
     symbolicDefaultBaseColors="1"
     symbolicDefaultHighColors="0">
    <group
       id="Adwaita"
       symbolicBaseColor="4008635647" />
  </group>
</inkscape>
