//! The addresses at which a browser can open the server.

use std::io;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, TcpListener};

use if_addrs::Interface;

/// How the names of the interfaces for containers and virtual machines begin.
const VIRTUAL_NAMES: [&str; 8] =
    ["docker", "br-", "veth", "virbr", "vmnet", "vmware", "vbox", "virtualbox"];

/// The addresses of `listener`, with the likeliest to work from another computer first. There is
/// always one: on a machine with no network, it is loopback.
///
/// A listener on all interfaces calls itself 0.0.0.0 or `::`, which no other computer can open.
pub(crate) fn addresses(listener: &TcpListener) -> io::Result<Vec<SocketAddr>> {
    let bound = listener.local_addr()?;
    if !bound.ip().is_unspecified() {
        return Ok(vec![bound]);
    }
    #[expect(deprecated, reason = "only setting this after binding is of no use")]
    let takes_ipv4 = bound.is_ipv4() || !listener.only_v6()?;
    let is_served = |ip: &IpAddr| if ip.is_ipv4() { takes_ipv4 } else { bound.is_ipv6() };

    // A sandbox may forbid listing the interfaces, and the server still works there.
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
    let mut ips: Vec<IpAddr> = outward(interfaces).filter(is_served).collect();
    if ips.is_empty() {
        ips.push(if takes_ipv4 { Ipv4Addr::LOCALHOST.into() } else { Ipv6Addr::LOCALHOST.into() });
    }
    Ok(ips.into_iter().map(|ip| SocketAddr::new(ip, bound.port())).collect())
}

/// The addresses that another computer may reach, from the likeliest.
fn outward(mut interfaces: Vec<Interface>) -> impl Iterator<Item = IpAddr> {
    interfaces.retain(|interface| {
        // A link-local IPv6 address needs a zone, which browsers do not accept.
        let needs_zone = interface.ip().is_ipv6() && interface.is_link_local();
        interface.is_oper_up() && !interface.is_loopback() && !needs_zone
    });
    interfaces.sort_by_key(|interface| {
        let name = interface.name.to_lowercase();
        let is_virtual = VIRTUAL_NAMES.iter().any(|start| name.starts_with(start));
        let is_tunnel = interface.is_p2p;
        (is_virtual, is_tunnel, interface.is_link_local(), interface.ip().is_ipv6())
    });
    interfaces.into_iter().map(|interface| interface.ip())
}

#[cfg(all(test, unix))]
mod tests {
    use if_addrs::{IfAddr, IfOperStatus, Ifv4Addr};

    use super::*;

    fn interface(name: &str, ip: [u8; 4]) -> Interface {
        let netmask = Ipv4Addr::new(255, 255, 255, 0);
        Interface {
            name: name.into(),
            addr: IfAddr::V4(Ifv4Addr { ip: ip.into(), netmask, prefixlen: 24, broadcast: None }),
            index: None,
            oper_status: IfOperStatus::Up,
            is_p2p: false,
            mac_addr: None,
        }
    }

    #[test]
    fn the_classroom_network_comes_before_tunnels_and_containers() {
        let interfaces = vec![
            interface("lo", [127, 0, 0, 1]),
            interface("docker0", [172, 17, 0, 1]),
            Interface { oper_status: IfOperStatus::Down, ..interface("eth0", [10, 0, 0, 2]) },
            Interface { is_p2p: true, ..interface("tun0", [10, 8, 0, 6]) },
            interface("wlan0", [192, 168, 1, 20]),
        ];
        let ips: Vec<String> = outward(interfaces).map(|ip| ip.to_string()).collect();
        assert_eq!(ips, ["192.168.1.20", "10.8.0.6", "172.17.0.1"]);
    }
}
