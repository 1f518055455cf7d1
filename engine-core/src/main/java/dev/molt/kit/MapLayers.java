package dev.molt.kit;

import dev.molt.Actor;
import dev.molt.Canvas;
import dev.molt.Component;
import dev.molt.internal.core.tiled.Layer;
import dev.molt.internal.core.tiled.TiledMap;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Draws the Tiled layers that ask for one particular {@link Actor#layer}, such as treetops that cover the hero. An actor
 * is drawn in a single layer, so the map gets a child with this component for each such number.
 */
final class MapLayers extends Component {
    private @Nullable TileMap owner;
    private @Nullable Integer actorLayer;

    /** Spawns one child of the map's actor for each {@link Actor#layer} that the map's layers ask for. */
    static List<Actor> spawn(TileMap owner, TiledMap map) {
        return map.layers().stream()
                .filter(layer -> !(layer instanceof Layer.ObjectGroup group
                        && group.stamps().isEmpty()))
                .map(layer -> layer.style().actorLayer())
                .filter(Objects::nonNull)
                .distinct()
                .map(actorLayer -> spawnOne(owner, actorLayer))
                .toList();
    }

    private static Actor spawnOne(TileMap owner, int actorLayer) {
        Actor child = owner.world().spawn(owner.actor().name() + "-layer" + actorLayer);
        child.setParent(owner.actor());
        child.setLayer(actorLayer);
        MapLayers layers = new MapLayers();
        layers.owner = owner;
        layers.actorLayer = actorLayer;
        child.add(layers);
        return child;
    }

    @Override
    public void draw(Canvas canvas) {
        if (owner != null && owner.enabled()) {
            owner.drawLayers(canvas, actorLayer);
        }
    }
}
