package dev.molt.kit;

import static java.util.Objects.requireNonNull;

import dev.molt.Actor;
import dev.molt.Asset;
import dev.molt.Canvas;
import dev.molt.Component;
import dev.molt.MoltException;
import dev.molt.hook.AssetListener;
import dev.molt.hook.EditListener;
import dev.molt.internal.core.actor.Slot;
import dev.molt.internal.core.tiled.Layer;
import dev.molt.internal.core.tiled.MapCache;
import dev.molt.internal.core.tiled.TileLayer;
import dev.molt.internal.core.tiled.TiledMap;
import dev.molt.internal.core.world.LiveWorld;
import dev.molt.internal.core.world.WorldContext;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.joml.Vector2f;
import org.joml.Vector2fc;
import org.joml.Vector4f;
import org.jspecify.annotations.Nullable;

/**
 * Shows a map from the Tiled editor, with its top left corner at the actor. An object whose class names a scene is
 * placed as that prefab, as a child of the actor.
 *
 * <p>Queries take world space and the name of a tile layer, which may be hidden. A box is given by its top left corner
 * and size, and a tile counts as its whole cell: a rectangle, a diamond or a hexagon. While no map is loaded, queries
 * find nothing. They throw for an unknown layer, and if the actor is turned or mirrored.
 */
public final class TileMap extends Component implements AssetListener, EditListener {
    /** A .tmx or .tmj file in assets/. */
    @Asset(Asset.Kind.MAP)
    public String map = "";

    /** The tile layers that stop a {@link Collider#move} and a {@link Collider#raycast}. */
    public List<String> solidLayers = new ArrayList<>();

    /** The tile layers that stop only what lands on them from above, as platforms to jump through do. */
    public List<String> oneWayLayers = new ArrayList<>();

    private final PlacedObjects placed = new PlacedObjects(this);
    private final Map<Integer, Actor> otherLayers = new LinkedHashMap<>();

    /** The value of {@link #map} that {@link #loaded} belongs to. */
    private @Nullable String loadedName = "";

    private MapCache.@Nullable Result loaded;

    /** The version of the map for which the child actors were made. */
    private @Nullable TiledMap built;

    private boolean building;

    /** The map's width and height in its own pixels; zero while none is loaded. */
    public Vector2fc size() {
        TiledMap current = current();
        return current == null ? new Vector2f() : current.size();
    }

    /** A cell's width and height in the map's own pixels; zero while none is loaded. */
    public Vector2fc tileSize() {
        TiledMap current = current();
        return current == null ? new Vector2f() : current.grid().size();
    }

    /** Whether the box covers a part of a tile. Touching one does not count. */
    public boolean overlaps(String layer, float x, float y, float width, float height) {
        TileQueries.requireBox(x, y, width, height, 0);
        TiledMap current = current();
        return current != null && TileQueries.overlaps(current, actor(), layer, x, y, width, height);
    }

    /**
     * How far the box can go along x before it touches a tile: exactly {@code dx} if none is in the way, and 0 if it
     * rests against one. Tiles that it already overlaps are ignored.
     */
    public float moveX(String layer, float x, float y, float width, float height, float dx) {
        TileQueries.requireBox(x, y, width, height, dx);
        TiledMap current = current();
        return current == null ? dx : TileQueries.move(current, actor(), layer, Axis.X, x, width, y, height, dx);
    }

    /** As {@link #moveX}, along y. */
    public float moveY(String layer, float x, float y, float width, float height, float dy) {
        TileQueries.requireBox(x, y, width, height, dy);
        TiledMap current = current();
        return current == null ? dy : TileQueries.move(current, actor(), layer, Axis.Y, y, height, x, width, dy);
    }

    /**
     * Returns the number of the tile at that point, or 0 for none. In the map's first tile set, that is the id which
     * Tiled shows plus 1, so the tile with id 0 gives 1.
     */
    public int tileAt(String layer, float x, float y) {
        TileQueries.requireBox(x, y, 0, 0, 0);
        TiledMap current = current();
        return current == null ? 0 : TileQueries.tileAt(current, actor(), layer, x, y);
    }

    /**
     * The tiles of the {@link #solidLayers} and {@link #oneWayLayers} in and near the box, layer by layer and then from
     * the top. There are none while this component is disabled. The actor may be turned or mirrored.
     */
    public List<SolidTile> solidTiles(float x, float y, float width, float height) {
        TileQueries.requireBox(x, y, width, height, 0);
        TiledMap current = current();
        if (current == null || !enabled()) {
            return List.of();
        }
        List<SolidTile> found = new ArrayList<>();
        Vector4f box = new Vector4f(x, y, x + width, y + height);
        addTiles(found, current, box, "solidLayers", solidLayers);
        addTiles(found, current, box, "oneWayLayers", oneWayLayers);
        return found;
    }

    boolean isOneWay(String layer) {
        return oneWayLayers != null && oneWayLayers.contains(layer);
    }

    private void addTiles(
            List<SolidTile> found, TiledMap current, Vector4f box, String property, @Nullable List<String> names) {
        for (String name : names == null ? List.<String>of() : names) {
            List<TileLayer> layers = name == null ? null : current.tileLayers().get(name);
            if (layers == null) {
                world().warn("The TileMap of '" + actor().name() + "' has '" + name + "' in " + property
                        + ", but assets/"
                        + current.asset() + " has no such tile layer. Choose from "
                        + current.tileLayers().keySet() + ".");
            } else {
                layers.forEach(layer -> CellOutlines.addTo(found, current.grid(), layer, actor(), box));
            }
        }
    }

    /** A copy of the objects of that object layer, with or without a class, in the file's order. */
    public List<MapObject> objects(String layer) {
        TiledMap current = current();
        if (current == null) {
            return List.of();
        }
        List<Layer.ObjectGroup> groups = current.layers().stream()
                .filter(Layer.ObjectGroup.class::isInstance)
                .map(Layer.ObjectGroup.class::cast)
                .toList();
        List<String> names = groups.stream().map(Layer::name).toList();
        if (!names.contains(layer)) {
            throw new MoltException(
                    "assets/" + current.asset() + " has no object layer '" + layer + "'. It has " + names + ".");
        }
        return groups.stream()
                .filter(group -> group.name().equals(layer))
                .flatMap(group -> group.objects().stream())
                .map(MapObject::of)
                .toList();
    }

    @Override
    public void onCreated() {
        requireNonNull(Slot.of(this)).setPlacer(placed);
        build();
    }

    /** Loads the new file if a script has assigned {@link #map}. */
    @Override
    public void lateUpdate(float dt) {
        build();
    }

    @Override
    public void onEdited(String property) {
        build();
    }

    @Override
    public void onAssetChanged(String name) {
        if (loaded != null && loaded.dependsOn(name)) {
            load();
            build();
        }
    }

    @Override
    public void draw(Canvas canvas) {
        drawLayers(canvas, null);
    }

    @Override
    public void onDestroyed() {
        placed.clear();
        otherLayers.values().forEach(Actor::destroy);
    }

    /**
     * Draws the map's layers that are assigned in Tiled to that {@link Actor#layer}. With null, it draws those that are
     * assigned to none.
     */
    void drawLayers(Canvas canvas, @Nullable Integer actorLayer) {
        TiledMap current = current();
        if (current != null) {
            MapPainter.draw(canvas, current, actor(), placed, actorLayer, Math.round(world().time() * 1000));
        }
    }

    /**
     * Returns the map that {@link #map} names, or null if there is none. It loads the file if needed, as another
     * component's {@code onCreated} may query the map before this one's has run.
     */
    private @Nullable TiledMap current() {
        if (!Objects.equals(map, loadedName)) {
            loaded = null;
            load();
        }
        return loaded == null ? null : loaded.map();
    }

    private void load() {
        loadedName = map;
        if (map == null || map.isEmpty()) {
            loaded = null;
            return;
        }
        WorldContext context = ((LiveWorld) world()).context();
        MapCache.Result result = context.maps().load(world(), context.project(), context.fileReads(), map);
        // If the file is broken and the cache has evicted its last good version, keep the one that is showing.
        boolean keepsOwn =
                result.map() == null && built != null && built.asset().equals(map);
        loaded = keepsOwn ? new MapCache.Result(built, result.files()) : result;
    }

    /** Updates the child actors to match the map. Versions are compared by identity, as this runs in every frame. */
    @SuppressWarnings("ReferenceEquality")
    private void build() {
        TiledMap current = current();
        if (current == built) {
            return;
        }
        if (current != null && isPlacedByItself()) {
            world().warn("assets/" + current.asset()
                    + " places a prefab that shows the same map, which would never end. Change that object's class.");
            built = current;
            return;
        }
        built = current;
        otherLayers.values().forEach(Actor::destroy);
        otherLayers.clear();
        if (current == null) {
            placed.clear();
            return;
        }
        // Spawn the actors that draw the map's layers before the prefabs. Newer actors are drawn in front, so a prefab
        // then covers the tiles that have the same Actor.layer().
        MapLayers.spawnMissing(
                this, current, otherLayers, object -> !object.type().isEmpty());
        building = true;
        try {
            placed.follow(current);
        } finally {
            building = false;
        }
        MapLayers.spawnMissing(this, current, otherLayers, placed::hasPrefab);
    }

    private boolean isPlacedByItself() {
        return world().all(TileMap.class).stream().anyMatch(other -> other.building && Objects.equals(other.map, map));
    }
}
