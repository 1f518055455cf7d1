package dev.molt.internal.core.tiled;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.molt.internal.core.json.Json;
import java.util.List;

/**
 * Converts JSON from before Tiled 1.2 to the current format. The old format has JSON objects, with properties keyed by
 * name and tiles keyed by id, where the current one has arrays.
 */
final class OldJson {
    private OldJson() {}

    /** Changes the map, tile set or template in place. */
    static void upgrade(JsonNode json) {
        if (!(json instanceof ObjectNode owner)) {
            return;
        }
        if (owner.get("properties") instanceof ObjectNode byName) {
            ArrayNode list = owner.putArray("properties");
            byName.forEachEntry((name, value) -> list.addObject()
                    .put("name", name)
                    .put("type", owner.path("propertytypes").path(name).asText(typeOf(value)))
                    .set("value", value));
        }
        if (owner.path("tiles").isObject() || owner.path("tileproperties").isObject()) {
            listTiles(owner);
        }
        for (String key : List.of("layers", "objects", "tilesets", "tiles")) {
            owner.path(key).forEach(OldJson::upgrade);
        }
        upgrade(owner.path("object"));
    }

    private static String typeOf(JsonNode value) {
        return value.isBoolean() ? "bool" : value.isInt() ? "int" : value.isNumber() ? "float" : "string";
    }

    private static void listTiles(ObjectNode set) {
        ObjectNode byId = set.get("tiles") instanceof ObjectNode tiles ? tiles : Json.object();
        set.path("tileproperties").forEachEntry((id, properties) -> {
            ObjectNode tile = byId.get(id) instanceof ObjectNode described ? described : byId.putObject(id);
            tile.set("properties", properties);
            tile.set("propertytypes", set.path("tilepropertytypes").path(id));
        });
        ArrayNode list = set.putArray("tiles");
        byId.forEachEntry(
                (id, tile) -> list.add(tile instanceof ObjectNode described ? described.put("id", id) : tile));
    }
}
