package dev.molt.internal.editor.window;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.molt.internal.core.json.Json;
import dev.molt.kit.Sprite;
import dev.molt.kit.TileMap;
import java.awt.geom.Point2D;
import java.util.Optional;
import javax.swing.TransferHandler;

/** Makes an actor of what the user drops on the viewport: an instance of a prefab, a sprite or a tile map. */
final class ViewportDrop extends TransferHandler {
    private static final long serialVersionUID = 1;

    private final Viewport viewport;
    private final SnapGrid grid;
    private final ActorActions actions;

    ViewportDrop(Viewport viewport, SnapGrid grid, ActorActions actions) {
        this.viewport = viewport;
        this.grid = grid;
        this.actions = actions;
    }

    @Override
    public boolean canImport(TransferSupport drop) {
        return drop.isDrop()
                && (drop.isDataFlavorSupported(DragPayload.SCENE)
                        || DragPayload.nameIn(drop.getTransferable(), DragPayload.ASSET)
                                .flatMap(ViewportDrop::componentFor)
                                .isPresent());
    }

    @Override
    public boolean importData(TransferSupport drop) {
        if (!canImport(drop)) {
            return false;
        }
        ActorMap map = viewport.actors();
        Point2D at = map.toWorld(drop.getDropLocation().getDropPoint());
        double step = grid.isOn() ? grid.size() : SnapGrid.freeStep(map);
        float x = (float) SnapGrid.nearest(at.getX(), step);
        float y = (float) SnapGrid.nearest(at.getY(), step);
        DragPayload.nameIn(drop.getTransferable(), DragPayload.SCENE).ifPresent(scene -> actions.place(scene, x, y));
        DragPayload.nameIn(drop.getTransferable(), DragPayload.ASSET)
                .ifPresent(asset -> actions.addWith(
                        componentFor(asset).orElseThrow(),
                        asset.substring(asset.lastIndexOf('/') + 1, asset.lastIndexOf('.')),
                        x,
                        y));
        viewport.requestFocusInWindow();
        return true;
    }

    /**
     * Returns the JSON, in the format of a scene file, of a {@code Sprite} or {@code TileMap} component that shows the
     * asset. Returns empty for an asset that neither can show, such as a sound.
     */
    private static Optional<ObjectNode> componentFor(String asset) {
        return switch (AssetKinds.of(asset)) {
            case IMAGE, SHEET -> Optional.of(component(Sprite.class, "sheet", asset));
            case MAP -> Optional.of(component(TileMap.class, "map", asset));
            case SOUND, FONT, ANY -> Optional.empty();
        };
    }

    private static ObjectNode component(Class<?> script, String property, String asset) {
        ObjectNode component = Json.object().put("script", script.getName());
        component.putObject("properties").put(property, asset);
        return component;
    }
}
