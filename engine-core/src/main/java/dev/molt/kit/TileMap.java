package dev.molt.kit;

import dev.molt.Component;

/** Shows a map from the Tiled editor. */
public final class TileMap extends Component {}
