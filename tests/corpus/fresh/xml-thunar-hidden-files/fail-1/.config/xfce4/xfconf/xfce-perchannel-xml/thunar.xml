<?xml version="1.0" encoding="UTF-8"?>

<channel name="thunar" version="1.0">
  <property name="misc-confirm-move-to-trash" type="bool" value="true"/>
  <property name="misc-date-style" type="string" value="THUNAR_DATE_STYLE_YYYYMMDD"/>
  <property name="last-view" type="string" value="ThunarIconView"/>
  <property name="last-icon-view-zoom-level" type="string" value="THUNAR_ZOOM_LEVEL_100_PERCENT"/>
  <property name="last-show-hidden" type="bool" value="false"/>
  <property name="last-window-width" type="int" value="930"/>
  <property name="last-window-height" type="int" value="640"/>
  <property name="last-window-maximized" type="bool" value="false"/>
</channel>
