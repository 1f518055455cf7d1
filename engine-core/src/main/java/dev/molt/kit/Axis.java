package dev.molt.kit;

import dev.molt.Actor;
import dev.molt.internal.core.tiled.TileLayer;
import dev.molt.internal.core.tiled.TiledMap;
import org.joml.Vector2fc;

/** A map's x or y axis. It lets a query be written once for both directions. */
enum Axis {
    X,
    Y;

    Axis other() {
        return this == X ? Y : X;
    }

    /** Returns the world coordinate, on this axis, at which the tile layer's column or row 0 begins. */
    double origin(Actor actor, TileLayer layer) {
        double origin = this == X ? layer.style().offsetX() : layer.style().offsetY();
        for (Actor each = actor; each != null; each = each.parent()) {
            origin = origin * of(each.scale()) + of(each.position());
        }
        return origin;
    }

    /** The length of a cell in the world. */
    double cellLength(Actor actor, TiledMap map) {
        double length = of(map.grid().size());
        for (Actor each = actor; each != null; each = each.parent()) {
            if (each.rotation() != 0 || !(of(each.scale()) > 0)) {
                throw new IllegalStateException("The tiles of '" + actor.name() + "' cannot be queried, as '"
                        + each.name() + "' is turned or mirrored. Give it a rotation of 0 and a scale above 0.");
            }
            length *= of(each.scale());
        }
        return length;
    }

    /** The length of one of the map's pixels in the world. */
    double scale(Actor actor, TiledMap map) {
        return cellLength(actor, map) / of(map.grid().size());
    }

    /** Converts a position in the world to the layer's own pixels. */
    double inLayer(Actor actor, TiledMap map, TileLayer layer, double position) {
        return (position - origin(actor, layer)) / scale(actor, map);
    }

    int firstCell(TileLayer layer) {
        return this == X ? layer.bounds().left() : layer.bounds().top();
    }

    int lastCell(TileLayer layer) {
        return (this == X ? layer.bounds().right() : layer.bounds().bottom()) - 1;
    }

    /** The cell at {@code along} on this axis and {@code across} on the other. */
    int cell(TileLayer layer, int along, int across) {
        return this == X ? layer.cell(along, across) : layer.cell(across, along);
    }

    float of(Vector2fc vector) {
        return this == X ? vector.x() : vector.y();
    }
}
