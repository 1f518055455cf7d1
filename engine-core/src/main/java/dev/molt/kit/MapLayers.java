package dev.molt.kit;

import dev.molt.Actor;
import dev.molt.Canvas;
import dev.molt.Component;
import dev.molt.internal.core.tiled.Figure;
import dev.molt.internal.core.tiled.Layer;
import dev.molt.internal.core.tiled.TiledMap;
import dev.molt.internal.core.tiled.TiledObject;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Draws the Tiled layers that ask for one particular {@link Actor#layer}, such as treetops that cover the hero. An
 * actor is drawn in a single layer, so the map gets a child with this component for each such number.
 */
final class MapLayers extends Component {
    private @Nullable TileMap owner;
    private @Nullable Integer actorLayer;

    /**
     * Adds a child of the map's actor for each {@link Actor#layer} that has something to draw and no child yet.
     *
     * @param children the existing children, keyed by their {@link Actor#layer}. New ones are added to it
     * @param hasPrefab tests whether a prefab is placed for a map object, in which case the map does not draw the
     *     object
     */
    static void spawnMissing(
            TileMap owner, TiledMap map, Map<Integer, Actor> children, Predicate<TiledObject> hasPrefab) {
        for (Layer layer : map.layers()) {
            Integer actorLayer = layer.style().actorLayer();
            boolean isBlank = layer instanceof Layer.ObjectGroup group
                    && group.figures().stream().map(Figure::object).allMatch(hasPrefab);
            if (actorLayer != null && !isBlank && owner.actor().alive()) {
                children.computeIfAbsent(actorLayer, unused -> spawnOne(owner, actorLayer));
            }
        }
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
