package dev.molt.internal.core.tiled;

import com.fasterxml.jackson.databind.JsonNode;
import dev.molt.Color;
import dev.molt.internal.core.report.Wording;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.joml.Vector2f;
import org.jspecify.annotations.Nullable;

/** Reads one map with its tile sets and templates, or refuses it with file, line and cause. */
final class MapReader {
    private static final int MAX_CELLS = 1 << 25;
    private static final Layer.Style PLAIN = new Layer.Style(true, Color.WHITE, 0, 0, 1, 1, null);

    private final Node map;
    private final Grid grid;
    private final PropertyReader properties;
    private final Set<String> warnings;
    private final TileSets tileSets;
    private final List<@Nullable Tile> tiles;
    private final ObjectReader objects;
    private final List<Layer> layers = new ArrayList<>();
    private final Map<String, List<TileLayer>> tileLayers = new LinkedHashMap<>();
    private long cellsRead;

    /**
     * Creates a reader that adds a message to {@code warnings} for each feature that Molt cannot show as Tiled does.
     */
    MapReader(MapFiles files, Node map, PropertyReader properties, Set<String> warnings) {
        this.map = map;
        this.properties = properties;
        this.warnings = warnings;
        grid = new Grid(map);
        tileSets = new TileSets(files, grid, properties, warnings);
        tiles = tileSets.number(map.children("tilesets"));
        objects = new ObjectReader(files, tileSets, tiles, grid, properties);
    }

    TiledMap read() {
        readLayers(map, PLAIN);
        return new TiledMap(
                map.asset(),
                size(),
                grid,
                new Vector2f(map.number("parallaxoriginx", 0), map.number("parallaxoriginy", 0)),
                map.has("backgroundcolor") ? Color.hex(map.color("backgroundcolor", "")) : null,
                List.copyOf(layers),
                Collections.unmodifiableMap(tileLayers),
                Collections.unmodifiableMap(objects.byId),
                tiles,
                List.copyOf(warnings));
    }

    /** Returns the map's size in pixels. An infinite map ends with its rightmost and its lowest tile. */
    private Vector2f size() {
        Vector2f size = new Vector2f();
        Vector2f corner = new Vector2f();
        if (!map.flag("infinite", false)) {
            int columns = map.atLeast(0, "width");
            int rows = map.atLeast(0, "height");
            // The outermost cells are at the corners, or next to them where rows or columns are shifted.
            for (int row : new int[] {0, Math.min(1, rows - 1), rows - 1}) {
                for (int column : new int[] {0, Math.min(1, columns - 1), columns - 1}) {
                    size.max(grid.farCorner(column, row, corner));
                }
            }
            return columns == 0 || rows == 0 ? size.zero() : size;
        }
        tileLayers.values().stream().flatMap(List::stream).forEach(layer -> {
            for (int row = layer.bounds().top(); row < layer.bounds().bottom(); row++) {
                for (int column = layer.bounds().left(); column < layer.bounds().right(); column++) {
                    if (layer.cell(column, row) != 0) {
                        size.max(grid.farCorner(column, row, corner));
                    }
                }
            }
        });
        return size;
    }

    private void readLayers(Node group, Layer.Style ofGroup) {
        for (Node layer : group.children("layers")) {
            Layer.Style style = style(layer, ofGroup);
            switch (layer.choice("type", "kind of layer", "tilelayer", "objectgroup", "imagelayer", "group")) {
                case "group" -> readLayers(layer, style);
                case "objectgroup" -> layers.add(objects.read(layer, style));
                case "imagelayer" ->
                    layers.add(new Layer.Image(
                            layer.text("name", ""),
                            style,
                            layer.image(),
                            layer.flag("repeatx", false),
                            layer.flag("repeaty", false)));
                default -> {
                    TileLayer read = tileLayer(layer, style);
                    layers.add(read);
                    tileLayers
                            .computeIfAbsent(read.name(), unused -> new ArrayList<>())
                            .add(read);
                }
            }
        }
    }

    private Layer.Style style(Node layer, Layer.Style group) {
        String mode = layer.text("mode", "normal");
        if (!mode.equals("normal")) {
            warnings.add(layer.located("the blend mode '" + Wording.shorten(mode)
                    + "' is not supported, so the layer is drawn as a normal one. In Tiled, choose normal."));
        }
        Color own = Color.hex(layer.color("tintcolor", "#ffffff"));
        Color outer = group.tint();
        float alpha = own.a() * outer.a() * Math.max(0, Math.min(1, layer.number("opacity", 1)));
        JsonNode actorLayer = properties
                .combine(layer.text("class", ""), List.of(properties.own(layer)))
                .path("layer");
        if (!actorLayer.isMissingNode() && !actorLayer.isInt()) {
            throw layer.refusal("the layer's property 'layer' is not an int. Change its type in Tiled.");
        }
        // Old files place a layer by x and y: an image in pixels, and the others in cells.
        Vector2f place = layer.text("type", "").equals("imagelayer")
                ? new Vector2f(layer.number("x", 0), layer.number("y", 0))
                : grid.farCorner((int) layer.number("x", 0), (int) layer.number("y", 0), new Vector2f())
                        .sub(grid.farCorner(0, 0, new Vector2f()));
        return new Layer.Style(
                group.visible() && layer.flag("visible", true),
                new Color(own.r() * outer.r(), own.g() * outer.g(), own.b() * outer.b(), alpha),
                group.offsetX() + layer.number("offsetx", 0) + place.x,
                group.offsetY() + layer.number("offsety", 0) + place.y,
                group.parallaxX() * layer.number("parallaxx", 1),
                group.parallaxY() * layer.number("parallaxy", 1),
                actorLayer.isInt() ? Integer.valueOf(actorLayer.intValue()) : group.actorLayer());
    }

    private TileLayer tileLayer(Node layer, Layer.Style style) {
        TileLayer.Bounds bounds;
        int[] cells;
        if (layer.has("chunks") || map.flag("infinite", false) && !hasCells(layer)) {
            List<Node> chunks = layer.children("chunks");
            bounds = chunks.stream()
                    .map(MapReader::boundsOfChunk)
                    .reduce(MapReader::union)
                    .orElse(new TileLayer.Bounds(0, 0, 0, 0));
            cells = new int[reserve(layer, bounds.area())];
            long inChunks = chunks.stream()
                    .mapToLong(chunk -> boundsOfChunk(chunk).area())
                    .sum();
            reserve(layer, Math.max(0, inChunks - cells.length));
            for (Node chunk : chunks) {
                copyChunk(layer, chunk, cells, bounds);
            }
        } else {
            bounds = new TileLayer.Bounds(0, 0, layer.atLeast(0, "width"), layer.atLeast(0, "height"));
            cells = CellDecoder.read(layer, layer, reserve(layer, bounds.area()));
        }
        float overhang = 0;
        for (int i = 0; i < cells.length; i++) {
            Tile tile = tileSets.use(tiles, cells[i], layer);
            if ((cells[i] & Tile.NUMBER) == 0) {
                cells[i] = 0;
            } else if (tile != null) {
                overhang = Math.max(overhang, overhang(tile, cells[i]));
            }
        }
        return new TileLayer(layer.text("name", ""), style, bounds, cells, overhang);
    }

    private static boolean hasCells(Node layer) {
        return !layer.json().path("data").isEmpty() || !layer.text("data", "").isBlank();
    }

    private float overhang(Tile tile, int cell) {
        float width = grid.widthOf(tile);
        float height = grid.heightOf(tile);
        float excess = grid.transposes(cell)
                ? Math.max(height - grid.box().x(), width - grid.box().y())
                : Math.max(width - grid.box().x(), height - grid.box().y());
        float swing = grid.rotationOf(cell) == 0 ? 0 : Math.max(width, height) / 2;
        return Math.max(0, excess)
                + swing
                + Math.max(Math.abs(tile.shiftXIn(width, height)), Math.abs(tile.shiftYIn(width, height)));
    }

    private static void copyChunk(Node layer, Node chunk, int[] cells, TileLayer.Bounds all) {
        TileLayer.Bounds part = boundsOfChunk(chunk);
        int[] read = CellDecoder.read(layer, chunk, (int) part.area());
        int width = part.right() - part.left();
        for (int row = part.top(); row < part.bottom(); row++) {
            int to = (row - all.top()) * (all.right() - all.left()) + part.left() - all.left();
            System.arraycopy(read, (row - part.top()) * width, cells, to, width);
        }
    }

    private static TileLayer.Bounds boundsOfChunk(Node chunk) {
        int x = chunk.integer("x");
        int y = chunk.integer("y");
        return new TileLayer.Bounds(x, y, x + chunk.atLeast(1, "width"), y + chunk.atLeast(1, "height"));
    }

    private static TileLayer.Bounds union(TileLayer.Bounds a, TileLayer.Bounds b) {
        return new TileLayer.Bounds(
                Math.min(a.left(), b.left()),
                Math.min(a.top(), b.top()),
                Math.max(a.right(), b.right()),
                Math.max(a.bottom(), b.bottom()));
    }

    private int reserve(Node layer, long cells) {
        cellsRead += cells;
        if (cellsRead > MAX_CELLS) {
            throw layer.refusal(
                    "the tile layers span more than 33,554,432 cells in all, which is the limit. Split the map.");
        }
        return (int) cells;
    }
}
