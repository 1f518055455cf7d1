package dev.molt.internal.core.world;

import dev.molt.Camera;
import dev.molt.internal.core.rewind.Rewound;
import org.joml.Vector2f;

/** The camera, and the size of the picture that it shows. */
@Rewound
final class View {
    final Camera camera;
    final Vector2f size;

    View(int width, int height) {
        size = new Vector2f(width, height);
        camera = new Camera(size);
        resetCamera();
    }

    void resetCamera() {
        camera.position().set(size.x / 2, size.y / 2);
        camera.setZoom(1);
    }

    /**
     * Changes the view's size. A camera that is still at the centre of the old view moves to the centre of the new one.
     * A camera that a script has moved stays where it is.
     */
    void resize(int width, int height) {
        if (camera.position().equals(size.x / 2, size.y / 2)) {
            camera.position().set(width / 2f, height / 2f);
        }
        size.set(width, height);
    }
}
