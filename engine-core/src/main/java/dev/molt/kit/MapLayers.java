package dev.molt.kit;

import dev.molt.Actor;
import dev.molt.Canvas;
import dev.molt.Component;
import dev.molt.internal.core.tiled.Layer;
import dev.molt.internal.core.tiled.TiledMap;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Draws those layers of a map that belong to another layer of actors. An actor is drawn in one layer, so each needs a child. */
final class MapLayers extends Component {
    private @Nullable TileMap owner;
    private @Nullable Integer actorLayer;

    /** One child of the map's actor for each layer of actors that the map draws in. */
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
