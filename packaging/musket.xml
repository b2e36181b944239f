<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
    <mime-type type="application/x-musket-scenario">
        <comment>Horse &amp; Musket scenario</comment>
        <icon name="musket"/>
        <glob pattern="*.musket"/>
    </mime-type>
</mime-info>
