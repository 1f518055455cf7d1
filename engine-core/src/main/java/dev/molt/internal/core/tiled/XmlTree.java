package dev.molt.internal.core.tiled;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.molt.MoltException;
import dev.molt.internal.core.json.Json;
import java.io.StringReader;
import java.util.List;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/** Brings Tiled's XML into the shape of its JSON, so that one reader serves both. Attributes stay text. */
final class XmlTree {
    static final String LINE = "@line";
    static final String EMBEDDED_IMAGE = "@embeddedImage";

    private static final String CONTENT = "@content";
    private static final int MAX_DEPTH = 100;

    private XmlTree() {}

    /** Parses the XML. {@code file} is the file's name in error messages. */
    static ObjectNode read(String file, String text) {
        XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
        // The parser then skips the DOCTYPE line of old files, and loads nothing that the line names.
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
        // Turn off the XML parser's limits on entities and depth. From JDK 24 on they would reject maps that JDK 17
        // reads, as each escaped quote counts as an entity. Doing without them is safe: with no DTD no entity can
        // expand, and this class limits the depth itself.
        for (String limit : List.of("maxGeneralEntitySizeLimit", "totalEntitySizeLimit", "maxElementDepth")) {
            factory.setProperty("jdk.xml." + limit, 0);
        }
        try {
            XMLStreamReader in = factory.createXMLStreamReader(new StringReader(text));
            ObjectNode root = Json.object();
            while (in.hasNext()) {
                if (in.next() == XMLStreamConstants.START_ELEMENT) {
                    String tag = in.getLocalName();
                    root = element(in, 1).put("type", tag);
                }
            }
            return root;
        } catch (XMLStreamException e) {
            String line = e.getLocation() == null
                    ? ""
                    : ":" + Math.max(1, e.getLocation().getLineNumber());
            String cause = String.valueOf(e.getMessage()).replaceFirst("(?s)^ParseError.*?Message: ", "");
            throw new MoltException(file + line + ": " + cause.strip() + " Save the file again in Tiled.", e);
        }
    }

    private static ObjectNode element(XMLStreamReader in, int depth) throws XMLStreamException {
        if (depth > MAX_DEPTH) {
            throw new XMLStreamException("it is nested more than " + MAX_DEPTH + " deep.", in.getLocation());
        }
        String tag = in.getLocalName();
        ObjectNode node = Json.object().put(LINE, in.getLocation().getLineNumber());
        for (int i = 0; i < in.getAttributeCount(); i++) {
            node.put(in.getAttributeLocalName(i), in.getAttributeValue(i));
        }
        StringBuilder content = new StringBuilder();
        while (in.next() != XMLStreamConstants.END_ELEMENT) {
            if (in.isStartElement()) {
                String childTag = in.getLocalName();
                add(tag, node, childTag, element(in, depth + 1));
            } else if (in.getEventType() == XMLStreamConstants.ENTITY_REFERENCE) {
                throw new XMLStreamException(
                        "the entity '" + in.getLocalName() + "' is not supported.", in.getLocation());
            } else if (in.isCharacters()) {
                content.append(in.getTextCharacters(), in.getTextStart(), in.getTextLength());
            }
        }
        return content.isEmpty() ? node : node.put(CONTENT, content.toString());
    }

    private static void add(String parentTag, ObjectNode parent, String tag, ObjectNode child) {
        switch (tag) {
            case "layer" -> list(parent, "layers").add(child.put("type", "tilelayer"));
            case "objectgroup", "imagelayer", "group" -> list(parent, "layers").add(child.put("type", tag));
            case "tileset", "object" -> {
                if (parentTag.equals("template")) {
                    parent.set(tag, child);
                } else {
                    list(parent, tag + "s").add(child);
                }
            }
            case "tile" -> {
                if (parentTag.equals("tileset")) {
                    list(parent, "tiles").add(child);
                } else {
                    list(parent, "data").add(child.path("gid").asText("0"));
                }
            }
            case "data" -> {
                copy(child, CONTENT, parent, "data");
                List.of("data", "chunks", "encoding", "compression").forEach(key -> copy(child, key, parent, key));
            }
            case "chunk" -> list(parent, "chunks").add(withContentAs("data", child));
            case "image" -> {
                copy(child, "source", parent, "image");
                copy(child, "width", parent, "imagewidth");
                copy(child, "height", parent, "imageheight");
                copy(child, "trans", parent, "transparentcolor");
                copy(child, "data", parent, EMBEDDED_IMAGE);
            }
            case "properties", "animation" -> copy(child, "items", parent, tag);
            case "property", "item", "frame" -> list(parent, "items").add(withContentAs("value", child));
            case "polygon", "polyline" -> {
                ArrayNode points = parent.putArray(tag);
                for (String point : child.path("points").asText().strip().split("\\s+", -1)) {
                    int comma = point.indexOf(',');
                    points.addObject()
                            .put("x", point.substring(0, Math.max(0, comma)))
                            .put("y", point.substring(comma + 1))
                            .set(LINE, child.get(LINE));
                }
            }
            case "point" -> parent.put(tag, true);
            case "tileoffset" -> parent.set(tag, child);
            case "text" -> parent.set(tag, withContentAs("text", child));
            default -> {
                // Tiled's format asks readers to skip elements that they do not know, such as Tiled's own settings.
            }
        }
    }

    private static ArrayNode list(ObjectNode parent, String key) {
        return parent.get(key) instanceof ArrayNode list ? list : parent.putArray(key);
    }

    private static ObjectNode withContentAs(String key, ObjectNode node) {
        if (!node.has(key)) {
            copy(node, CONTENT, node, key);
        }
        return node;
    }

    private static void copy(ObjectNode from, String key, ObjectNode to, String newKey) {
        if (from.has(key)) {
            to.set(newKey, from.get(key));
        }
    }
}
