package dev.molt.internal.core.tiled;

import com.fasterxml.jackson.databind.JsonNode;
import dev.molt.Color;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.joml.Vector2f;
import org.joml.Vector2fc;
import org.jspecify.annotations.Nullable;

/** Reads the object layers of one map. */
final class ObjectReader {
    private static final int MAX_OBJECTS = 100_000;

    /** An object as one file has it, with the tiles as that file numbers them. */
    private record Source(Node object, List<@Nullable Tile> tiles) {}

    final Map<Integer, TiledObject> byId = new LinkedHashMap<>();
    final List<String> warnings = new ArrayList<>();

    private final Function<String, Node> files;
    private final TileSets tileSets;
    private final List<@Nullable Tile> tiles;
    private final Map<String, Source> templates = new HashMap<>();

    ObjectReader(Function<String, Node> files, TileSets tileSets, List<@Nullable Tile> tiles) {
        this.files = files;
        this.tileSets = tileSets;
        this.tiles = tiles;
    }

    Layer.ObjectGroup read(Node layer, Layer.Style style) {
        List<TiledObject> objects = new ArrayList<>();
        List<Map.Entry<Float, Layer.Stamp>> stamps = new ArrayList<>();
        for (Node node : layer.children("objects")) {
            if (byId.size() >= MAX_OBJECTS) {
                throw layer.refusal("the map has more than 100,000 objects, which is the limit. Split it.");
            }
            Source own = new Source(node, tiles);
            Source template =
                    node.has("template") ? templates.computeIfAbsent(node.path("template"), this::template) : own;
            Function<String, Node> giver = key -> node.has(key) ? node : template.object;
            Source ofTile = node.has("gid") ? own : template;
            int cell = ofTile.object.has("gid") ? (int) ofTile.object.whole("gid", 0, 0xFFFF_FFFFL) : 0;
            Tile tile = cell == 0 ? null : TileSets.find(ofTile.tiles, cell, ofTile.object);
            TiledObject object = object(node, template.object, tile, cell & ~Tile.NUMBER, style);
            byId.put(object.id(), object);
            objects.add(object);
            if (!style.visible()
                    || !object.type().isEmpty()
                    || !giver.apply("visible").flag("visible", true)) {
                continue;
            }
            float degrees = giver.apply("rotation").number("rotation", 0);
            if (giver.apply("text").has("text")) {
                warn(layer, "text objects are not drawn. Hide them, or give them a prefab's name as their class.");
            } else if (tile != null && degrees % 90 != 0) {
                warn(
                        layer,
                        "tile objects are drawn only if their rotation is a multiple of 90 degrees."
                                + " Give the others a prefab's name as their class.");
            } else if (tile != null) {
                Color tint = style.tint()
                        .withAlpha(style.tint().a() * giver.apply("opacity").number("opacity", 1));
                stamps.add(Map.entry(node.number("y", 0), stamp(object, tile, (int) (degrees / 90), tint)));
            }
        }
        if (layer.choice("draworder", "drawing order", "topdown", "index").equals("topdown")) {
            stamps.sort(Map.Entry.comparingByKey());
        }
        return new Layer.ObjectGroup(
                layer.text("name", ""),
                style,
                List.copyOf(objects),
                stamps.stream().map(Map.Entry::getValue).toList());
    }

    private Source template(String name) {
        Node file = files.apply(name).requireKind("template");
        if (!file.has("object")) {
            throw file.refusal("the template holds no object. Save it again in Tiled.");
        }
        return new Source(
                file.child("object"),
                tileSets.number(file.has("tileset") ? List.of(file.child("tileset")) : List.of()));
    }

    /** An object without a template is its own. */
    private TiledObject object(Node node, Node template, @Nullable Tile tile, int flags, Layer.Style style) {
        Function<String, Node> giver = key -> node.has(key) ? node : template;
        List<Vector2fc> points = points(node).isEmpty() ? points(template) : points(node);
        boolean hasArea = points.isEmpty() && !giver.apply("point").flag("point", false);
        float width = hasArea ? giver.apply("width").number("width", 0) : 0;
        float height = hasArea ? giver.apply("height").number("height", 0) : 0;
        String type = node.type().isEmpty() ? template.type() : node.type();
        JsonNode properties = CustomProperties.merge(CustomProperties.of(template), CustomProperties.of(node));
        double toCentreX = width / 2;
        double toCentreY = height / 2;
        if (tile != null) {
            width = width == 0 ? tile.picture().width() : width;
            height = height == 0 ? tile.picture().height() : height;
            toCentreX = (0.5 - tile.placing().anchorX()) * width + tile.shiftXIn(width, height);
            toCentreY = (0.5 - tile.placing().anchorY()) * height + tile.shiftYIn(width, height);
            type = type.isEmpty() ? tile.type() : type;
            properties = CustomProperties.merge(tile.properties(), properties);
        }
        // Tiled turns an object about its position, which is a corner.
        double rotation = Math.toRadians(giver.apply("rotation").number("rotation", 0));
        double cos = StrictMath.cos(rotation);
        double sin = StrictMath.sin(rotation);
        int id = node.count("id", 0);
        return new TiledObject(
                id == 0 || byId.containsKey(id) ? -1 - byId.size() : id,
                giver.apply("name").text("name", ""),
                type,
                (float) (toCentreX * cos - toCentreY * sin + node.number("x", 0) + style.offsetX()),
                (float) (toCentreX * sin + toCentreY * cos + node.number("y", 0) + style.offsetY()),
                width,
                height,
                (float) rotation,
                flags,
                style.actorLayer(),
                points,
                properties);
    }

    private static List<Vector2fc> points(Node object) {
        return object.children(object.has("polygon") ? "polygon" : "polyline").stream()
                .<Vector2fc>map(point -> new Vector2f(point.number("x", 0), point.number("y", 0)))
                .toList();
    }

    private static Layer.Stamp stamp(TiledObject object, Tile tile, int quarterTurns, Color tint) {
        int flags = object.flags();
        for (int i = 0; i < Math.floorMod(quarterTurns, 4); i++) {
            // A clockwise turn exchanges the axes, and with them the flips, and then mirrors left and right.
            flags = (~flags & Tile.TRANSPOSE)
                    | ((flags & Tile.FLIP_Y) == 0 ? Tile.FLIP_X : 0)
                    | ((flags & Tile.FLIP_X) == 0 ? 0 : Tile.FLIP_Y);
        }
        return new Layer.Stamp(
                tile,
                flags,
                object.x(),
                object.y(),
                tile.widthIn(object.width(), object.height()),
                tile.heightIn(object.width(), object.height()),
                tint);
    }

    private void warn(Node layer, String problem) {
        String warning = "assets/" + layer.asset() + ", layer '" + layer.text("name", "") + "': " + problem;
        if (!warnings.contains(warning)) {
            warnings.add(warning);
        }
    }
}
