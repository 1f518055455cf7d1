package trial;

import org.dyn4j.dynamics.*;
import org.dyn4j.dynamics.contact.Contact;
import org.dyn4j.dynamics.joint.DistanceJoint;
import org.dyn4j.geometry.*;
import org.dyn4j.world.*;
import org.dyn4j.world.listener.ContactListenerAdapter;

public class Work {
    public static class Held extends Body {
        int hits;
        String describe() { Marks.ran("held"); return getWorldCenter().x + " " + getWorldCenter().y + " " + hits; }
    }

    final World<Held> world = new World<>();

    public Work() {
        add(Geometry.createRectangle(40, 1), 0, -1, MassType.INFINITE);
        world.addContactListener(new ContactListenerAdapter<Held>() {
            @Override public void begin(ContactCollisionData<Held> pair, Contact contact) { pair.getBody1().hits++; }
        });
    }

    Held add(Convex shape, double x, double y, MassType mass) {
        Held body = new Held();
        body.addFixture(shape);
        body.setMass(mass);
        body.translate(x, y);
        world.addBody(body);
        return body;
    }

    public String step(int frame) {
        Marks.ran("driver");
        if (frame % 6 == 0) {
            Held ball = add(Geometry.createCircle(0.4), frame % 5 * 0.3, 2, MassType.NORMAL);
            Held box = add(Geometry.createSquare(0.6), frame % 5 * 0.3 + 1, 2, MassType.NORMAL);
            world.addJoint(new DistanceJoint<>(ball, box, ball.getWorldCenter(), box.getWorldCenter()));
        }
        if (frame > 30 && frame % 11 == 0) world.removeBody(world.getBody(1));
        world.step(3);
        return world.getBodies().stream().map(Held::describe).toList() + " " + world.getJointCount();
    }
}
