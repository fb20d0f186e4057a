#include "core/spring.h"

// The equation as y'' = stiffness (x + k3 x' - y) - drag y'.
struct rates {
    double stiffness, drag;
};

// Semi-implicit Euler goes wrong as the step nears the spring's period. On a short step k2 is kept
// above the least that is stable; on a long one the poles are put where the exact system has them.
static struct rates rates_for(fl_temper temper, double dt) {
    const double w = 2 * FL_PI * temper.f, z = temper.z;
    if (w * dt < z) {
        const double k1 = 2 * z / w;
        const double k2 = fmax(1 / (w * w), fmax(dt * (dt + k1) / 2, dt * k1));
        return (struct rates){1 / k2, k1 / k2};
    }
    const double decay = -z * w * dt, ring = w * dt * sqrt(fabs(z * z - 1));
    const double sum = z <= 1 ? 2 * exp(decay) * cos(ring) : exp(decay + ring) + exp(decay - ring);
    const double product = exp(2 * decay);
    return (struct rates){(1 + product - sum) / (dt * dt), (1 - product) / dt};
}

double fl_spring_step(fl_spring *spring, fl_temper temper, double target, double dt) {
    const struct rates rates = rates_for(temper, dt);
    const double k3 = temper.r * temper.z / (2 * FL_PI * temper.f);
    const double lead = k3 * (target - spring->target) / dt;
    spring->target = target;
    spring->value += dt * spring->velocity;
    spring->velocity +=
        dt * (rates.stiffness * (target + lead - spring->value) - rates.drag * spring->velocity);
    return spring->value;
}

double fl_spring_step_angle(fl_spring *spring, fl_temper temper, double target, double dt) {
    const double nearest = spring->value + remainder(target - spring->value, 2 * FL_PI);
    spring->target = nearest + remainder(spring->target - nearest, 2 * FL_PI);
    return fl_spring_step(spring, temper, nearest, dt);
}

fl_vec3 fl_spring3_step(fl_spring3 *spring, fl_temper temper, fl_vec3 target, double dt) {
    return (fl_vec3){fl_spring_step(&spring->x, temper, target.x, dt),
                     fl_spring_step(&spring->y, temper, target.y, dt),
                     fl_spring_step(&spring->z, temper, target.z, dt)};
}
