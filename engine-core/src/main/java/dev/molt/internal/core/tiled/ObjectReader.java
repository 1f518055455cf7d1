package dev.molt.internal.core.tiled;

import dev.molt.Canvas;
import dev.molt.Color;
import dev.molt.internal.core.json.Json;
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

    /** An object from a map or a template, with that file's tiles. Each file numbers its tiles differently. */
    private record Source(Node object, List<@Nullable Tile> tiles) {}

    final Map<Integer, TiledObject> byId = new LinkedHashMap<>();

    private final MapFiles files;
    private final TileSets tileSets;
    private final List<@Nullable Tile> tiles;
    private final Grid grid;
    private final PropertyReader properties;
    private final Map<String, Source> templates = new HashMap<>();

    ObjectReader(MapFiles files, TileSets tileSets, List<@Nullable Tile> tiles, Grid grid, PropertyReader properties) {
        this.files = files;
        this.tileSets = tileSets;
        this.tiles = tiles;
        this.grid = grid;
        this.properties = properties;
    }

    Layer.ObjectGroup read(Node layer, Layer.Style style) {
        List<TiledObject> objects = new ArrayList<>();
        List<Map.Entry<Float, Figure>> figures = new ArrayList<>();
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
            Tile tile = tileSets.use(ofTile.tiles, cell, ofTile.object);
            TiledObject object = object(node, template.object, tile, cell & ~Tile.NUMBER, style);
            byId.put(object.id(), object);
            objects.add(object);
            if (!style.visible() || !giver.apply("visible").flag("visible", true)) {
                continue;
            }
            Color tint = style.tint()
                    .withAlpha(style.tint().a() * giver.apply("opacity").number("opacity", 1));
            if (tile != null) {
                float degrees = giver.apply("rotation").number("rotation", 0);
                figures.add(Map.entry(node.number("y", 0), stamp(object, tile, degrees, tint)));
            } else if (giver.apply("text").has("text")) {
                Node text = giver.apply("text").child("text");
                figures.add(Map.entry(node.number("y", 0), caption(object, text, tint.a())));
            }
        }
        if (layer.choice("draworder", "drawing order", "topdown", "index").equals("topdown")) {
            figures.sort(Map.Entry.comparingByKey());
        }
        return new Layer.ObjectGroup(
                layer.text("name", ""),
                style,
                List.copyOf(objects),
                figures.stream().map(Map.Entry::getValue).toList());
    }

    private Source template(String name) {
        Node file = files.open(name).requireKind("template");
        if (!file.has("object")) {
            throw file.refusal("the template holds no object. Save it again in Tiled.");
        }
        return new Source(
                file.child("object"),
                tileSets.number(file.has("tileset") ? List.of(file.child("tileset")) : List.of()));
    }

    /**
     * Builds a map object from {@code node}, and takes each value that it lacks from {@code template}. For an object
     * without a Tiled template, pass {@code node} as both arguments.
     */
    private TiledObject object(Node node, Node template, @Nullable Tile tile, int flags, Layer.Style style) {
        Function<String, Node> giver = key -> node.has(key) ? node : template;
        List<Vector2fc> points = points(node).isEmpty() ? points(template) : points(node);
        boolean hasArea = points.isEmpty() && !giver.apply("point").flag("point", false);
        float width = hasArea ? giver.apply("width").number("width", 0) : 0;
        float height = hasArea ? giver.apply("height").number("height", 0) : 0;
        String type = node.type().isEmpty() ? template.type() : node.type();
        double toCentreX = width / 2;
        double toCentreY = height / 2;
        if (tile != null) {
            width = width == 0 ? tile.picture().width() : width;
            height = height == 0 ? tile.picture().height() : height;
            toCentreX = (0.5 - tile.placing().anchorX()) * width + tile.shiftXIn(width, height);
            toCentreY = (0.5 - tile.placing().anchorY()) * height + tile.shiftYIn(width, height);
            type = type.isEmpty() ? tile.type() : type;
        } else if (grid.isIsometric()
                && width + height != 0
                && !giver.apply("text").has("text")) {
            // In an isometric map a shape lies on the ground plane, so its rectangle appears as a parallelogram.
            Vector2f toCentre = grid.projectOffset(width / 2, height / 2);
            Vector2f toSide = grid.projectOffset(width / 2, -height / 2);
            points = List.of(toCentre.negate(new Vector2f()), toSide, toCentre, toSide.negate(new Vector2f()));
            toCentreX = toCentre.x;
            toCentreY = toCentre.y;
            width = 2 * Math.abs(toSide.x);
            height = 2 * Math.abs(toCentre.y);
        }
        Vector2f position = grid.projectPosition(node.number("x", 0), node.number("y", 0));
        // Tiled turns an object about its position, which is a corner.
        double rotation = Math.toRadians(giver.apply("rotation").number("rotation", 0));
        double cos = StrictMath.cos(rotation);
        double sin = StrictMath.sin(rotation);
        int id = node.count("id", 0);
        return new TiledObject(
                id == 0 || byId.containsKey(id) ? -1 - byId.size() : id,
                giver.apply("name").text("name", ""),
                type,
                (float) (toCentreX * cos - toCentreY * sin + position.x + style.offsetX()),
                (float) (toCentreX * sin + toCentreY * cos + position.y + style.offsetY()),
                width,
                height,
                (float) rotation,
                flags,
                style.actorLayer(),
                points,
                properties.combine(
                        type,
                        List.of(
                                tile == null ? Json.object() : tile.properties(),
                                properties.own(template),
                                properties.own(node))));
    }

    private List<Vector2fc> points(Node object) {
        return object.children(object.has("polygon") ? "polygon" : "polyline").stream()
                .<Vector2fc>map(point -> grid.projectOffset(point.number("x", 0), point.number("y", 0)))
                .toList();
    }

    private Figure stamp(TiledObject object, Tile tile, float degrees, Color tint) {
        int flags = grid.transposes(object.flags()) ? object.flags() : object.flags() & ~Tile.TRANSPOSE;
        int quarterTurns = (int) (degrees / 90);
        for (int i = 0; i < Math.floorMod(quarterTurns, 4); i++) {
            // Rotate by 90 degrees clockwise through the flags alone. That is a transposition, which also exchanges
            // FLIP_X with FLIP_Y, followed by a horizontal flip.
            flags = (~flags & Tile.TRANSPOSE)
                    | ((flags & Tile.FLIP_Y) == 0 ? Tile.FLIP_X : 0)
                    | ((flags & Tile.FLIP_X) == 0 ? 0 : Tile.FLIP_Y);
        }
        return new Figure.Stamp(
                object,
                tile,
                flags,
                tile.widthIn(object.width(), object.height()),
                tile.heightIn(object.width(), object.height()),
                (float) Math.toRadians(degrees - 90.0 * quarterTurns) + grid.rotationOf(object.flags()),
                tint);
    }

    private static Figure caption(TiledObject object, Node text, float opacity) {
        Color color = Color.hex(text.color("color", "#000000"));
        return new Figure.Caption(
                object,
                text.text("text", ""),
                text.number("pixelsize", 16),
                color.withAlpha(color.a() * opacity),
                switch (text.text("halign", "left")) {
                    case "center" -> Canvas.Align.CENTER;
                    case "right" -> Canvas.Align.RIGHT;
                    default -> Canvas.Align.LEFT;
                },
                switch (text.text("valign", "top")) {
                    case "center" -> 0.5f;
                    case "bottom" -> 1;
                    default -> 0;
                },
                text.flag("wrap", false));
    }
}
